package record_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var vocabulary = record.NewVocabulary(record.Dialect{})

func parse(file, text string) record.Page {
	doc, _ := markdown.Parse(file, text)
	return vocabulary.Parse(file, doc)
}

// describe gives a line for each record, with its label and whatever else it states.
func describe(page record.Page) string {
	var lines []string
	for _, r := range page.Records {
		facts := []string{r.Label + " " + r.Title}
		if r.Status.Text != "" {
			facts = append(facts, string(r.State()))
		}
		if day, ok := r.Date.Time(record.EitherOrder); ok {
			facts = append(facts, day.Format(time.DateOnly))
		}
		if r.Owner != "" {
			facts = append(facts, "by "+r.Owner)
		}
		for _, claim := range r.Relations {
			fact := fmt.Sprint(claim.Type, " ", claim.Target.Written)
			if claim.Partial {
				fact += " in part"
			}
			facts = append(facts, fact)
		}
		lines = append(lines, strings.Join(facts, "; "))
	}
	return strings.Join(lines, "\n")
}

const (
	manyRecords = "decisions/log.md"
	oneRecord   = "adr/0003-retries.md"
)

var parseTests = []struct{ name, file, text, want string }{
	{"levels", manyRecords, "# D-1: One\n## D-2: Two\n### D-3: Three\n#### D-4: Four\n", "D-2 Two\nD-3 Three"},
	{"a record ends at a heading of its level", manyRecords, "### D-1: A\n### Notes\n- Status: Rejected\n", "D-1 A"},
	{"decorated ids", manyRecords, "## **D-1**: A\n## [D-2] B\n## ~~D-3: C~~\n## D-4\u00a0— D\n", "D-1 A\nD-2 B\nD-3 C\nD-4 D"},
	{"an emoji before the id", manyRecords, "## ✅ D-1: A\n", "D-1 A"},
	{"not ids", manyRecords, "## SHA-256 hashing\n## Q3 plans\n## T-9: Ticket\n## Step 2: Install\n", ""},
	{"code and comments", manyRecords, "```\n## D-1: A\n```\n<!--\n## D-2: B\n-->\n", ""},
	{"fields in code and comments", manyRecords, "## D-1: A\n```\nStatus: Rejected\n```\n<!--\nStatus: Rejected\n-->\n", "D-1 A"},
	{"fields on one line", manyRecords, "## D-2: A\n**Date:** 2026-03-02 · **Owner:** Platform · **Supersedes:** D-1\n", "D-2 A; 2026-03-02; by Platform; supersedes D-1"},
	{"a bold field", manyRecords, "## D-1: A\n**Status: Rejected**\n", "D-1 A; ended"},
	{"hard breaks", manyRecords, "## D-1: A\nOwner: Platform\\\nStatus: Rejected  \nDate: 2026-03-02<br>\n", "D-1 A; ended; 2026-03-02; by Platform"},
	{"a nested list of targets", manyRecords, "## D-9: A\n- **Resolves:**\n  - Q-1\n  - Q-2 (the second half)\n", "D-9 A; resolves Q-1; resolves Q-2"},
	{"a wrapped list of targets", manyRecords, "## D-9: A\n- **Resolves:** Q-1,\n  Q-2\n", "D-9 A; resolves Q-1; resolves Q-2"},
	{"a tag outweighs the field", manyRecords, "## D-1: A [SUPERSEDED]\n- Status: Accepted\n", "D-1 A; ended"},
	{"a banner against the status", manyRecords, "## D-1: A\n**Deprecated.**\n\nStatus: Accepted\n## D-2: B\n", "D-1 A; unknown\nD-2 B"},
	{"a wrapped line is no banner", manyRecords, "## D-1: A\nStatus: Accepted. The old picker is\n**retired**, at last.\n", "D-1 A; in-force"},
	{"brackets that are no tag", manyRecords, "## D-1: Keep (draft) invoices\n", "D-1 Keep (draft) invoices"},
	{"the status makes the claim", manyRecords, "## Q-1: A\n- Status: Resolved on 2026-03-02 (D-9)\n", "Q-1 A; ended; resolved-by D-9"},
	{"negated", manyRecords, "## D-5: A\n- Status: Accepted; does not supersede D-4, and is not superseded by D-6\n", "D-5 A; in-force"},
	{"negated across a line break", manyRecords, "## D-5: A\n- Status: Accepted; it neither amends nor\n  supersedes D-4\n", "D-5 A; in-force"},
	{"a run-in label", manyRecords, "## D-5: A\n**Status.** Rejected (v0.3)\n", "D-5 A; ended"},
	{"under a resolved heading", manyRecords, "## Resolved\n### Q-1: A\nYes.\n", "Q-1 A; ended"},
	{"after a resolved heading", manyRecords, "## Resolved\nNone.\n## Active\n### Q-1: A\nWhy?\n", "Q-1 A"},
	{"yet to happen", manyRecords, "## D-5: A\n- Status: Accepted, to be superseded by D-6\n", "D-5 A; in-force"},
	{"a sentence", manyRecords, "## D-5: A\nSupersedes D-4 only if the trial fails.\n", "D-5 A"},
	{"part of a record", manyRecords, "## D-5: A\n- Supersedes: D-4's retry rule\n- Supersedes: D-3 §2\n", "D-5 A; supersedes D-4 in part; supersedes D-3 in part"},
	{"one target of several in part", manyRecords, "## D-5: A\n- Supersedes: D-2, D-3 (in part), D-4\n", "D-5 A; supersedes D-2; supersedes D-3 in part; supersedes D-4"},
	{"all targets in part", manyRecords, "## D-5: A\n- Supersedes: D-2 and D-3 in part\n", "D-5 A; supersedes D-2 in part; supersedes D-3 in part"},
	{"a plural before a line break", manyRecords, "## D-5: A\n- Supersedes: ADRs\n  0003 and 0004\n", "D-5 A; supersedes 0003; supersedes 0004"},
	{"counts and years", manyRecords, "## D-5: A\n- Supersedes: 2 older plans\n- Status: Superseded in 2026\n", "D-5 A; ended"},
	{"rows", manyRecords, "| ID | Decision | Date |\n|-|-|-|\n| D-001 | Poll | 2026-03-02 |\n| Total | | |\n", "D-001 Poll; 2026-03-02"},
	{"rows that point at sections", manyRecords, "| ID | Decision |\n|-|-|\n| D-1 | Poll |\n\n## D-1: Poll\n", "D-1 Poll"},

	{"an unnumbered title", oneRecord, "# Bound retries\n", "ADR-0003 Bound retries"},
	{"a number that is part of the title", oneRecord, "# 5 ways to retry\n", "ADR-0003 5 ways to retry"},
	{"a setext title", oneRecord, "3\\. Retry\n=========\n", "ADR-0003 Retry"},
	{"no title", oneRecord, "Words.\n", "ADR-0003 retries"},
	{"parts named like records", oneRecord, "# ADR-3: A\n## D-1: Part\n", "ADR-0003 A"},
	{"front matter", oneRecord, "---\ntitle: 'ADR-3: A'\nstatus: accepted # today\ndate: \"2026-03-02\"\nauthors:\n  - Platform\n  - Security\n---\n", "ADR-0003 A; in-force; 2026-03-02; by Platform, Security"},
	{"empty values", oneRecord, "---\nsupersedes: []\nsuperseded_by: null\nowner: ~\nstatus: null\n---\n# A\n", "ADR-0003 A"},
	{"a flow list", oneRecord, "---\nsupersedes: [1, \"0002\", 'adr-0000-start']\n---\n# A\n", "ADR-0003 A; supersedes 1; supersedes 0002; supersedes adr-0000-start"},
	{"an example in a YAML comment", oneRecord, "---\nsuperseded_by: # such as adr-0009-next\n---\n# A\n", "ADR-0003 A"},
	{"a header of one line", oneRecord, "Status: Rejected\n---\n# A\n", "ADR-0003 A; ended"},
	{"a status heading", oneRecord, "# A\n## Status: Rejected\n", "ADR-0003 A; ended"},
	{"a heading that begins with Status", oneRecord, "# A\n## Status codes\nRejected\n", "ADR-0003 A"},
	{"a successor under the old status", oneRecord, "# A\n## Status\nAccepted\n\nSuperseded by [4. B](0004-b.md)\n", "ADR-0003 A; ended; superseded-by 0004-b.md"},
	{"a date in the status", oneRecord, "# A\n## Status\nAccepted on 2 March 2026\n", "ADR-0003 A; in-force; 2026-03-02"},
	{"untidy cells", oneRecord, "# A\n| Status | Draft |\n|-|-|\n| Owner |\u00a0Platform\u00a0| stray\n", "ADR-0003 A; open; by Platform"},
	{"columns", oneRecord, "# A\n| Status | Date |\n|-|-|\n| Draft | 2026-03-02 |\n", "ADR-0003 A; open; 2026-03-02"},
	{"fields below the first section", oneRecord, "# A\n## Context\n- Status: Rejected\n", "ADR-0003 A"},
	{"a badge below the first section", oneRecord, "# A\n## Context\n![](https://example.com/badge/status-rejected-red)\n", "ADR-0003 A"},
	{"a badge of two words", oneRecord, "# A\n![](https://example.com/badge/status-in%20review-blue)\n", "ADR-0003 A; open"},
	{"a date in a comment", oneRecord, "# A\n\nDate: <!-- such as 2020-01-01 --> 2026-03-02\n", "ADR-0003 A; 2026-03-02"},
	{"an RFC by its field", "notes/0003-a.md", "---\nrfc: 0003\n---\n# A\n", "RFC-0003 A"},
	{"an ADR whose RFC has its number", oneRecord, "---\nrfc: 0003\n---\n# A\n", "ADR-0003 A; rfc 0003"},
	{"a template", "adr/0000-template.md", "# Title\n## Status\nProposed\n", ""},
}

func TestParse(t *testing.T) {
	for _, test := range parseTests {
		t.Run(test.name, func(t *testing.T) {
			for _, text := range []string{test.text, source.BOM + test.text, strings.ReplaceAll(test.text, "\n", "\r\n"), strings.TrimSuffix(test.text, "\n")} {
				if got := describe(parse(test.file, text)); got != test.want {
					t.Fatalf("%q\n got: %s\nwant: %s", text, got, test.want)
				}
			}
		})
	}
}

// Findings and edits are made of a record's spans, so each must be in the text and split no character.
func FuzzParse(f *testing.F) {
	for _, test := range parseTests {
		f.Add(test.file == manyRecords, test.text)
	}
	f.Add(true, "## D-1: A\n- Forbids: `a` in `*.go`\n\nRemove `a.go` when D-2 lands.\n")
	f.Add(true, "<!-- adr-index -->\n| ID | Status |\n|-|-|\n| [1](0001-a.md) | Draft |\n\n- [2](0002-b.md) — accepted\n")
	f.Fuzz(func(t *testing.T, many bool, text string) {
		file := oneRecord
		if many {
			file = manyRecords
		}
		page := parse(file, text)
		splits := func(at int) bool { return at < len(text) && !utf8.RuneStart(text[at]) && utf8.ValidString(text) }
		for _, span := range spansOf(page) {
			if span.Start < 0 || span.Len() < 0 || span.End > len(text) || splits(span.Start) || splits(span.End) {
				t.Fatalf("the span %v is not a piece of %q", span, text)
			}
		}
		for i := 1; i < len(page.Records); i++ {
			if before, r := page.Records[i-1], page.Records[i]; before.Span.End > r.Span.Start {
				t.Errorf("%s overlaps %s in %q", before.Label, r.Label, text)
			}
		}
	})
}

func spansOf(page record.Page) (spans []source.Span) {
	for _, r := range page.Records {
		spans = append(spans, r.Span, r.Heading, r.IDSpan, r.Summary, r.Status.Span, r.Date.Span)
		for _, f := range r.Fields {
			spans = append(spans, f.Lines, f.Name, f.Value)
		}
		for _, claim := range r.Relations {
			spans = append(spans, claim.Phrase, claim.Target.Span)
		}
		for _, n := range r.Numbers {
			spans = append(spans, n.Span)
		}
		for _, phrase := range append(r.Promises, r.Paths...) {
			spans = append(spans, phrase.Span)
		}
		for _, claim := range r.Claims {
			spans = append(spans, claim.Span)
		}
	}
	for _, m := range page.Mentions {
		spans = append(spans, m.Span)
	}
	for _, listing := range page.Listings {
		for _, e := range listing.Entries {
			spans = append(spans, e.Lines, e.IDSpan, e.Cell, e.Status.Span)
		}
	}
	return spans
}
