package sweep

import (
	"strings"
	"testing"

	"declog/cmd/internal/project"
)

func runInit(t *testing.T, answers ...string) string {
	t.Helper()
	p, err := project.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Init(t.Context(), p, strings.NewReader(strings.Join(answers, "\n")), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestInitAsksThenFixesThenRecords(t *testing.T) {
	setUp(t)
	write(t, "DECISIONS.md", log+"\nSee [the plan](plan.md).\n")
	write(t, "OPEN_QUESTIONS.md", "# Questions\n\n## Which region?\n\nSoon.\n\n## Who is on call?\n\nLater.\n")
	write(t, ".declog.yaml", "# Ours.\n")

	contains(t, runInit(t, "1", "a", "y"), "Are these 2 headings questions?", "## Which region?", "Yes: 2 open")
	contains(t, read(".declog.yaml"), "# Ours.", "path: OPEN_QUESTIONS.md", "kind: question")
	contains(t, read("DECISIONS.md"), "#d-2-rotate-logs")
	contains(t, read(".declog-baseline.json"), "broken-link")
	if again := runInit(t); !strings.HasPrefix(again, "\nNo file was touched.") {
		t.Errorf("a second run said %q", again)
	}
}

func TestInitStartsALogThatPassesTheCheck(t *testing.T) {
	t.Chdir(t.TempDir())
	if out := runInit(t, "y"); strings.Contains(out, "baseline") {
		t.Errorf("the new log has faults: %s", out)
	}
	contains(t, read("docs/decisions/0001-record-our-decisions.md"), "accepted", "We write each decision")
}
