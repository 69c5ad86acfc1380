package report

import (
	"fmt"
	"io"

	"declog/analysis/history"
	"declog/cmd/internal/term"
)

// Gated is a check that shows only new findings, and says what it left out.
type Gated struct {
	Check
	Hidden
}

// Hidden accounts for the findings that are not new. A part is nil if it had no say.
type Hidden struct {
	Since    *Since    `json:"since,omitempty"`
	Baseline *Baseline `json:"baseline,omitempty"`
}

// Since counts the findings that were there at the merge base with a ref.
type Since struct {
	Ref       string `json:"ref"`
	MergeBase string `json:"mergeBase"`
	Known     int    `json:"known"`
}

// Baseline counts the findings that the baseline hides, and lists its entries whose fault is gone.
type Baseline struct {
	Known int             `json:"known"`
	Spent []history.Entry `json:"spent"`
}

// Write tells a person what was left out.
func (h Hidden) Write(w io.Writer) error {
	for _, line := range append(h.counts(), h.spent()...) {
		if _, err := fmt.Fprintln(w, term.Plain(line)); err != nil {
			return err
		}
	}
	return nil
}

func (h Hidden) counts() (lines []string) {
	if s := h.Since; s != nil && s.Known > 0 {
		lines = append(lines, fmt.Sprintf("--since hides %s from the merge base, %.12s.", Count(s.Known, "finding"), s.MergeBase))
	}
	if b := h.Baseline; b != nil && b.Known > 0 {
		lines = append(lines, fmt.Sprintf("The baseline hides %s; --no-baseline shows all.", Count(b.Known, "finding")))
	}
	return lines
}

func (h Hidden) spent() []string {
	if h.Baseline == nil || len(h.Baseline.Spent) == 0 {
		return nil
	}
	lines := []string{"These entries of the baseline are spent; `declog baseline --prune` drops them:"}
	for _, e := range h.Baseline.Spent {
		lines = append(lines, fmt.Sprintf("  - %s: %s [%s]", e.Path, e.ID, e.Rule))
	}
	return lines
}
