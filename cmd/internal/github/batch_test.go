package github

import (
	"strings"
	"testing"

	"declog/index"
)

func TestMarkDuplicates(t *testing.T) {
	filed := NewBatch(index.Snapshot{}, []Candidate{{ID: "a", Title: "Alike"}}, nil)[0]
	issues := []Issue{{Number: 1, Title: "Alike", Body: strings.ReplaceAll(filed.Body, "\n", "\r\n"), State: "CLOSED"}, {Number: 2, Title: "By hand", State: "OPEN"}}
	tests := []struct {
		Candidate
		why string
	}{
		{Candidate{ID: "a", Title: "Retitled"}, "the same as #1 (closed)"},
		{Candidate{Title: "alike"}, "has the title of #1 (closed)"},
		{Candidate{ID: "b", Title: "Alike"}, ""},
		{Candidate{ID: "b", Title: "Again"}, "the same as candidate 3"},
		{Candidate{ID: "c", Title: "By hand"}, "has the title of #2 (open)"},
	}
	var candidates []Candidate
	for _, test := range tests {
		candidates = append(candidates, test.Candidate)
	}
	batch := NewBatch(index.Snapshot{}, candidates, nil)
	batch.MarkDuplicates(issues)
	for i, test := range tests {
		if d := batch[i]; d.Why != test.why || (d.Outcome == Duplicate) != (test.why != "") {
			t.Errorf("%+v is %q, %q; want %q", test.Candidate, d.Outcome, d.Why, test.why)
		}
	}
}

func TestGitHubsLimits(t *testing.T) {
	batch := NewBatch(index.Snapshot{}, []Candidate{{Title: strings.Repeat("é", 300)}, {Title: "Long", Context: strings.Repeat("x", maxBody)}}, nil)
	if n := len([]rune(batch[0].Title)); n != maxTitle || batch[0].Outcome != "" {
		t.Errorf("a long title has %d characters and is %q", n, batch[0].Outcome)
	}
	if batch[1].Outcome != Skipped {
		t.Error("a body past the limit is not skipped")
	}
}
