package history

import (
	"os"
	"path/filepath"
	"testing"

	"declog/index"
)

func TestLabelsKnowAStoredID(t *testing.T) {
	root := t.TempDir()
	for file, text := range map[string]string{
		"DECISIONS.md":                  "# Log\n\n### D-1: Poll\n- **Decision:** Yes.\n\n### D-2: Push\n- **Decision:** Yes.\n\n### Q-1: When?\n- **Status:** Open\n",
		"adr/0001-poll.md":              "# ADR-0001: Poll\n\nStatus: Accepted\n",
		"adr/0002-push.md":              "# ADR-0002: Push\n\nStatus: Accepted\n",
		"rfcs/0001-queue.md":            "# RFC-0001: Queue\n\nStatus: Accepted\n",
		"rfcs/0003-logs.md":             "# RFC-0003: Logs\n\nStatus: Accepted\n",
		"x/decisions/2024-01-05-tea.md": "# Tea\n\nStatus: Accepted\n",
		"x/decisions/2025-02-06-jam.md": "# Jam\n\nStatus: Accepted\n",
	} {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(root, file)), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, file), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	w, err := index.Open(t.Context(), index.Options{Root: root})
	if err != nil {
		t.Fatal(err)
	}
	labels := NewLabels(w.Snapshot())
	for _, test := range []struct {
		stored, current, file string
		want                  bool
	}{
		{"ADR-0003:ADR-0001", "RFC-0003:RFC-0001", "rfcs/0003-logs.md", true},
		{"ADR-0002:ADR-0001", "ADR-0002:RFC-0001", "adr/0002-push.md", true},
		{"rfcs/README.md:ADR-3", "rfcs/README.md:RFC-0003", "rfcs/README.md", true},
		{"ADR-0003:ADR-9", "RFC-0003:RFC-9", "rfcs/0003-logs.md", true},
		{"0003-logs:date", "RFC-0003:date", "rfcs/0003-logs.md", true},
		{"ADR-2024:date", "2024-01-05-tea:date", "x/decisions/2024-01-05-tea.md", true},
		{"DEC-2:DEC-1", "D-2:D-1", "DECISIONS.md", true},
		{"ADR-0003:ADR-0002", "RFC-0003:RFC-0001", "rfcs/0003-logs.md", false},
		{"ADR-0003:date", "RFC-0003:owner", "rfcs/0003-logs.md", false},
		{"Q-1:date", "D-1:date", "DECISIONS.md", false},
		{"Q-2:date", "D-2:date", "DECISIONS.md", false},
		{"D-1:D-9", "D-1:Q-9", "DECISIONS.md", false},
	} {
		if got := labels.Same(test.stored, test.current, test.file); got != test.want {
			t.Errorf("%s stands for %s: %v", test.stored, test.current, got)
		}
	}
}
