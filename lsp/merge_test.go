package lsp_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestMergeIsAFix(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	const log, start = "DECISIONS.md", "# Decisions\n\n## D-1: Water\n\nStatus: Accepted\n\n## D-2: Vent\n\nStatus: Accepted\n"
	const heat, shade = "\n## D-3: Heat\n\nStatus: Accepted\n", "\n## D-3: Shade\n\nStatus: Accepted\n"
	for rule, c := range map[string]struct{ text, at, title string }{
		"merge-conflict": {"", "<<<<<<<", "Merge the log"},
		"duplicate-id":   {start + heat + shade, "D-3: Heat", "Renumber the D-3 that came later"},
	} {
		t.Run(rule, func(t *testing.T) {
			t.Parallel()
			e := newEditor(t, resolving, files{log: start})
			e.git("init", "--initial-branch=main")
			e.commit("start")
			e.git("checkout", "-b", "topic")
			e.save(files{log: start + heat, "heat.go": "package app\n\n// See D-3.\n"})
			e.commit("heat")
			e.git("checkout", "main")
			e.save(files{log: start + shade})
			e.commit("shade")
			merge := exec.Command("git", "-c", "user.email=tester@example.com", "merge", "topic")
			if merge.Dir = e.root; merge.Run() == nil {
				t.Fatal("git found no conflict")
			}
			e.initialize(object{"rootUri": e.uri(".")})
			if c.text == "" {
				e.open(log)
				e.expect(log, rule)
			} else { // resolved in the buffer, by keeping both
				e.openWith(log, c.text)
				e.expect(log, rule, rule)
			}
			got := e.renderEdit(decode[codeAction](e.call("codeAction/resolve", e.action(log, c.at, c.title))).Edit)
			if !strings.Contains(got, "+## D-4: Heat\n") || !strings.Contains(got, "+// See D-4.\n") {
				t.Errorf("the edit is\n%s", got)
			}
		})
	}
}
