package refactor_test

import (
	"strings"
	"testing"

	"declog/analysis/refactor"
)

func TestSectionsGoWhereTheLogKeepsThem(t *testing.T) {
	sections := []refactor.Section{{Heading: "Context", Text: "Reads are slow."}, {Heading: "decision", Text: "Cache a|b.\r\n\r\nFor a day."}}
	for name, test := range map[string]struct{ file, text, written, want string }{
		"headings": {
			"adr/0001-poll.md", "# 1. Poll\n\n## Status\n\nAccepted\n\n## Context and Problem Statement\n\nNone.\n\n## Decision Outcome\n\nPoll.\n",
			"adr/0002-cache.md", "## Context and Problem Statement\n\nReads are slow.\n\n## Decision Outcome\n\nCache a|b.\n\nFor a day.\n",
		},
		"fields, with CRLF": {
			"DECISIONS.md", "# Decisions\r\n\r\n### D-1: Poll\r\n- **Date:** 2026-01-05\r\n- **Decision:** Poll.\r\n",
			"DECISIONS.md", "- **Decision:** Cache a|b.\r\n\r\n  For a day.\r\n- **Context:** Reads are slow.\r\n",
		},
		"columns": {
			"DECISIONS.md", "# Decisions\n\n| ID | Title | Context | Decision |\n| --- | --- | --- | --- |\n| D-1 | Poll | None. | Poll. |\n| D-2 | Push | None. | Push. |\n",
			"DECISIONS.md", "| D-3 | Cache | Reads are slow. | Cache a\\|b. For a day. |\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, map[string]string{test.file: test.text})
			_, err := w.apply(refactor.New(refactor.Spec{Title: "Cache", Sections: sections}))
			w.must(err)
			if got := w.text(test.written); !strings.HasSuffix(got, test.want) {
				t.Errorf("got %q, want it to end in %q", got, test.want)
			}
		})
	}
}

func TestSectionsThatWouldHarmTheLogAreRefused(t *testing.T) {
	w := newWorkspace(t, map[string]string{"DECISIONS.md": "# Decisions\n\n## D-1: Poll\n\n**Status:** Accepted\n\n### Decision\n\nPoll.\n"})
	for _, section := range []refactor.Section{
		{Heading: "Decision", Text: "<!-- open"},
		{Heading: "Decision", Text: "Cache.\n\n## D-9: Another\n\nMore."},
		{Heading: "Status", Text: "Rejected"},
		{Heading: "Decision"},
	} {
		if _, err := w.apply(refactor.New(refactor.Spec{Title: "Cache", Sections: []refactor.Section{section}})); err == nil {
			t.Errorf("%q was written", section)
		}
	}
}
