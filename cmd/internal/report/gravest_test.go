package report

import (
	"testing"

	"declog/analysis"
)

func TestTheGravestAreKept(t *testing.T) {
	var findings []Finding
	for _, severity := range []analysis.Severity{analysis.Info, analysis.Error, analysis.Info, analysis.Warning} {
		findings = append(findings, Finding{Severity: severity.String(), Source: analysis.Finding{Severity: severity}})
	}
	if kept, cut := gravest(findings, 2); cut != 2 || len(kept) != 2 || kept[0].Severity != "error" || kept[1].Severity != "warning" {
		t.Errorf("kept %v and cut %d", kept, cut)
	}
}
