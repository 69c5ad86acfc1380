package analysis_test

import (
	"fmt"
	"testing"

	"declog/analysis"
)

func TestOneSweepMendsHundredsOfFixesToOneFile(t *testing.T) {
	const records = 110 // more than maxStalls
	backlinks := files{"adr/0999-all.md": "# 999. All\n\nStatus: Accepted\n"}
	stale := files{"adr/README.md": "| ADR | Status |\n|---|---|\n"}
	for n := 1; n <= records; n++ {
		name := fmt.Sprintf("%04d-part.md", n)
		backlinks["adr/"+name] = fmt.Sprintf("# %d. Part\n\nStatus: Superseded by ADR-999\n", n)
		stale["adr/"+name] = fmt.Sprintf("# %d. Part\n\nStatus: Accepted\n", n)
		stale["adr/README.md"] += fmt.Sprintf("| [%d](%s) | Proposed |\n", n, name)
	}
	for name, fs := range map[string]files{"backlinks": backlinks, "index rows": stale} {
		env := analysis.Env{Today: today}
		sweep := analysis.FixAll(fs.open(t, env), env, func(string) bool { return true }, func(analysis.Finding) bool { return true })
		if sweep.Count() != records || len(sweep.Left) > 0 || len(sweep.Errors) > 0 {
			t.Errorf("%s: fixed %d of %d, and left %d, with errors %v", name, sweep.Count(), records, len(sweep.Left), sweep.Errors)
		}
	}
}
