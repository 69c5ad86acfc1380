package leak

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"declog/index"
	"declog/index/config"
	"declog/index/source"
)

func read(t *testing.T, text, settings string) Page {
	t.Helper()
	root := t.TempDir()
	for name, text := range map[string]string{"page.md": text, config.Name: settings} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	w, err := index.Open(t.Context(), index.Options{Root: root})
	if err != nil {
		t.Fatal(err)
	}
	page, err := NewAuditor(w.Snapshot(), config.Boundary{}).Read(w.Snapshot().File("page.md"))
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func signalsOf(page Page) string {
	var names []string
	for _, l := range page.Leaks {
		names = append(names, l.Signal)
	}
	return strings.Join(names, " ")
}

func TestSignals(t *testing.T) {
	for want, texts := range map[string][]string{
		"pricing": {
			"The Pro plan costs $49 per month.", "It is 12 EUR per user.", "Free users are limited to 3 projects.", "Students get 20% off.",
			"We charge a 2.9% fee.", "| Plan | Price |\n|---|---|\n| Starter | $9 |", "## Pro: $49/month", "The Team plan has 2 TB of bandwidth for $30 a month.",
		},
		"customer-policy": {
			"Refunds are issued within 14 days.", "We guarantee 99.9% uptime.", "Customers may cancel at any time.",
			"Enterprise customers get a 4-hour response time.", "<p>All sales are non-refundable.</p>",
		},
		"persona":           {"Our primary persona is a clinic's office manager.", "Our target users are freelance designers.", "## Personas\n\nThe owner of a bakery."},
		"compliance":        {"We are SOC 2 Type II certified.", "To comply with GDPR, personal data is deleted after 30 days."},
		"product-scope":     {"We don't sell to consumers.", "The product does not handle payroll.", "Mobile apps are out of scope for the MVP."},
		"commercial-reason": {"We chose Stripe because its fees are lower.", "We integrate with Salesforce because our biggest customer demanded it."},
		"product-question":  {"Open question: should we offer a free tier?", "Should we charge for API access?"},
		"": {
			"We use Stripe, Salesforce and PostgreSQL.", "The script passes $1 and $2 to $PRICE and ${PLAN}.", "The query plan costs 30 units.",
			"The refund worker retries every 5 minutes.", "The GDPR export job runs every 24 hours.", "Open question: should we use Redis?",
			"Sharding is out of scope for this document.", "We chose Postgres because it has JSONB.", "The integration tests create a customer and require Docker.",
			"The cache tier holds up to 500 entries.", "The RDS instance costs $200 per month.", "The target persona is a plugin author.",
			"For the MVP, the queue is in memory.", "## Refund policy", "The wiki says which customers are eligible.",
			"`Pro plan: $49 per month`", "```\nThe Pro plan costs $49 per month.\n```", "<pre>\nThe Pro plan costs $49 per month.\n</pre>",
		},
	} {
		for _, text := range texts {
			if got := signalsOf(read(t, text, "")); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestConfigurationKnowsEverySignal(t *testing.T) {
	var names []string
	for _, sig := range builtIn() {
		names = append(names, sig.name)
	}
	if slices.Sort(names); !slices.Equal(names, slices.Sorted(slices.Values(config.Signals))) {
		t.Errorf("the signals are %v, but configuration takes %v", names, config.Signals)
	}
}

func TestOwnTerms(t *testing.T) {
	const text = "The Pro plan costs $49 per month. Rate cards change in May. We are GDPR compliant."
	for settings, want := range map[string]string{
		"": "pricing compliance",
		"leaks: {terms: {pricing: [], persona: [rate card]}}": "persona compliance",
		"leaks: {allow: [gdpr]}":                              "pricing",
	} {
		if got := signalsOf(read(t, text, settings)); got != want {
			t.Errorf("%q: got %q, want %q", settings, got, want)
		}
	}
}

func TestContent(t *testing.T) {
	const price = "# Plans\n\nThe Pro plan costs $49 per month.\n\n"
	for text, want := range map[string]Content{
		price:                 Business,
		price + "Run `make`.": Mixed,
		price + "The scheduler wakes once a minute and hands each due task to an idle worker.": Mixed,
		"Run `make`.": Technical,
	} {
		if got := read(t, text, "").Content; got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestExcerptIsTheSameHoweverSaved(t *testing.T) {
	const text = "The Pro plan\ncosts $49 per month, in\nthe café. Next.\n"
	for _, saved := range []string{text, source.BOM + text, strings.ReplaceAll(text, "\n", "\r\n")} {
		page := read(t, saved, "")
		l := page.Leaks[0]
		if excerpt, sentence := l.Excerpt(page.Text).In(page.Text), l.Sentence(page.Text); excerpt != "costs $49 per month, in" || sentence != "The Pro plan costs $49 per month, in the café." {
			t.Errorf("%q: got %q in %q", saved, excerpt, sentence)
		}
	}
}

func TestWikiMustHaveEveryWord(t *testing.T) {
	l := read(t, "The Pro plan costs $49 per month.", "").Leaks[0]
	for text, want := range map[string]bool{
		"# Plans\r\n\r\n- the **Pro** plan costs\r\n  $49 per month": true,
		"The Pro plan costs $59 per month.":                          false,
		"The Pro plan costs $490 per month.":                         false,
	} {
		var wiki Wiki
		wiki.Add("plans.md", text)
		if _, _, got := wiki.Find(l); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}
