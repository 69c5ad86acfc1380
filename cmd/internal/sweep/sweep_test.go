package sweep

import (
	"os"
	"strings"
	"testing"
	"time"

	"declog/cmd/internal/project"
)

const log = `# Log

### D-1: Keep logs
- **Date:** 2026-01-05
- **Decision:** See [D-2](#d-2-old-name).

### D-2: Rotate logs
- **Date:** 2026-01-06
- **Decision:** Remove the cron job when the agent ships.

### Q-1: For how long?
- **Status:** Open
- **Date:** 2026-01-07
`

func setUp(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "DECISIONS.md", log)
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(name string) string {
	data, _ := os.ReadFile(name)
	return string(data)
}

func run(t *testing.T, answers ...string) string {
	t.Helper()
	p, err := project.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	p.Env.Today = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
	var out strings.Builder
	if _, err := Run(t.Context(), p, nil, strings.NewReader(strings.Join(answers, "\n")), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestAnswersAreApplied(t *testing.T) {
	setUp(t)
	out := run(t, "d", "nonsense", "a", "1", "T-7", "s")
	contains(t, out, "anchor-drift [a/d/s/q]?", "+- **Decision:** See [D-2](#d-2-rotate-logs).", "stale-open-q [1/2/s/q]?",
		"Fixed 2, silenced 0, skipped 1; 1 finding left.", "Files touched:\n  .declog-skips\n  DECISIONS.md\n")
	contains(t, read("DECISIONS.md"), "(#d-2-rotate-logs)", "- **Tracked under:** T-7\n")
	if got, want := read(ledgerName), "stale-open-q Q-1 2026-06-01\n"; got != want {
		t.Errorf("ledger = %q, want %q", got, want)
	}
}

func TestStoppingChangesNothing(t *testing.T) {
	for _, answer := range []string{"q", ""} {
		setUp(t)
		contains(t, run(t, answer), "3 findings left.\nNo file was touched.")
		if read("DECISIONS.md") != log {
			t.Error("the log changed")
		}
	}
}

func TestThreeSkipsRaiseAFinding(t *testing.T) {
	setUp(t)
	for range raiseAt {
		if out := run(t, "s", "s", "s"); strings.Contains(out, "for good") {
			t.Fatalf("raised early:\n%s", out)
		}
	}
	contains(t, run(t, "x", "kept for a bookmark", "s", "x", "waits for legal"), "This was skipped 3 sweeps running.", "silenced 2, skipped 1; 1 finding left.")
	contains(t, read("DECISIONS.md"), "<!-- declog-ignore anchor-drift: kept for a bookmark -->", "For how long?<!-- declog-ignore stale-open-q: waits for legal -->")
	if ledger := read(ledgerName); strings.Count(ledger, "sunset-without-ticket D-2:") != 4 || strings.Count(ledger, "\n") != 4 {
		t.Errorf("ledger:\n%s", ledger)
	}
}

func TestAStoredLedgerOpensWhole(t *testing.T) {
	setUp(t)
	const stored = "\uFEFF# our notes\r\nRULE-STALE-OPEN-Q Q-1 2026-03-01\r\n\r\nstale-open-q Q-1 2026-04-01\r\nstale-open-q Q-1 2026-05-01"
	write(t, ledgerName, stored)
	contains(t, run(t, "a", "1", "T-7", "s"), "This was skipped 3 sweeps running.")
	if got, want := read(ledgerName), stored+"\r\nstale-open-q Q-1 2026-06-01\r\n"; got != want {
		t.Errorf("ledger = %q, want %q", got, want)
	}
}

func TestSkipsCountAfterALabelChanges(t *testing.T) {
	setUp(t)
	write(t, ledgerName, "stale-open-q OQ-1 2026-03-01\nstale-open-q OQ-1 2026-04-01\n"+strings.Repeat("stale-open-q D-1 2026-05-01\n", 3))
	contains(t, run(t, "a", "1", "T-7", "s"), "the next will offer to silence it: stale-open-q Q-1")
	if got, want := read(ledgerName), "stale-open-q OQ-1 2026-03-01\nstale-open-q OQ-1 2026-04-01\nstale-open-q Q-1 2026-06-01\n"; got != want {
		t.Errorf("ledger = %q, want %q", got, want)
	}
	contains(t, run(t, "s"), "This was skipped 3 sweeps running.")
}
