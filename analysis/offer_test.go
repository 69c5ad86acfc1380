package analysis_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/index/source"
)

func TestOffersRewriteTheTextUnderTheCursor(t *testing.T) {
	const log, text = "decisions/log.md", "### D-1: Poll\n\n### D-2: Push\n\nUnlike [D-1], it lives in `lib/retry.py`.\n"
	env := analysis.Env{Today: today}
	s := files{log: text, "queue/retry.py": ""}.open(t, env).Snapshot()
	for cursor, want := range map[string]string{
		"D-1]":     "Unlike [D-1](#d-1-poll), it",
		"retry.py": "lives in `queue/retry.py`.",
	} {
		offers := analysis.Offers(s, env, s.File(log), source.At(strings.Index(text, cursor)))
		if len(offers) == 0 {
			t.Fatalf("at %q: no offer", cursor)
		}
		change, err := edit.Build(s, today, "", offers[0].Plan)
		if err != nil {
			t.Fatal(err)
		}
		if got := change.Files[0].After(); !strings.Contains(got, want) {
			t.Errorf("at %q: got %q, want it to have %q", cursor, got, want)
		}
	}
}

func TestAQuestionIsAnsweredByAnExistingDecision(t *testing.T) {
	const log, text = "decisions/log.md", "### D-1: Poll\n\n### Q-1: How do we learn of scans?\n\n- **Status:** Open\n"
	env := analysis.Env{Today: today}
	s := files{log: text}.open(t, env).Snapshot()
	offers := analysis.Offers(s, env, s.File(log), source.At(strings.Index(text, "Q-1")))
	plan := offers[slices.IndexFunc(offers, func(f analysis.Fix) bool { return f.Title == "Answered by an existing decision…" })].Plan
	change, err := edit.Build(s, today, "d-1", plan)
	if err != nil {
		t.Fatal(err)
	}
	if got := change.Files[0].After(); !strings.Contains(got, "Resolved → [D-1]") || !strings.Contains(got, "**Resolves:** [Q-1]") {
		t.Errorf("got %q", got)
	}
	if _, err := edit.Build(s, today, "D-7", plan); err == nil {
		t.Error("a decision that does not exist answered it")
	}
}

// Wherever a finding sits, silencing it must take it away, and disturb nothing else.
func TestSilence(t *testing.T) {
	for _, c := range loadCases(t) {
		if !strings.HasPrefix(c.name, "rules/") || slices.Contains(slices.Collect(maps.Values(c.verbatim)), true) {
			continue
		}
		w := c.files.open(t, c.env)
		before := checkAll(w, c.env)
		for _, f := range before {
			if w.Snapshot().File(f.Path).Source || f.Rule.Name == "unused-ignore" || f.Rule.Name == "merge-conflict" {
				continue
			}
			change, err := edit.Build(w.Snapshot(), today, "", analysis.Silence(f, "known"))
			if err != nil {
				t.Errorf("%s: %s %s: %v", c.name, f.Rule.Name, f.ID, err)
				continue
			}
			w.Put(f.Path, change.Files[0].After())
			others := without(identities(before), identities([]analysis.Finding{f}))
			if left := without(identities(checkAll(w, c.env)), others); len(left) > 0 {
				t.Errorf("%s: silencing %s %s leaves %q:\n%s", c.name, f.Rule.Name, f.ID, left, change.Diff())
			}
			w.Release(f.Path)
		}
	}
}
