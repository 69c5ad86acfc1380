//go:build unix

package lsp_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestSlowGitHoldsUpNoRequest(t *testing.T) {
	realGit, err := exec.LookPath("git")
	if err != nil {
		t.Skip(err)
	}
	const log = "decisions/log.md"
	e := newEditor(t, resolving, files{log: "### D-2: Vent\n- **Decision:** As D-1 says.\n\n### D-1: Water\n- **Decision:** Yes.\n"})
	e.git("init")
	e.commit("WIP") // which, once git has said so, excuses the order

	// From here on, git answers nothing until a file is there.
	dir := t.TempDir()
	gate := filepath.Join(dir, "open")
	script := fmt.Sprintf("#!/bin/sh\nuntil [ -e %q ] || [ ! -d %q ]; do sleep 0.02; done\nexec %q \"$@\"\n", gate, dir, realGit)
	e.must(os.WriteFile(filepath.Join(dir, "git"), []byte(script), 0o755))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))

	e.initialize(object{"rootUri": e.uri(".")})
	e.open(log)
	e.expect(log, "record-sort")
	e.replace(log, "Yes.", "See [this](gone.md).")
	e.expect(log, "record-sort", "broken-link")
	e.expectHover(log, "D-1 says", "Water")

	e.must(os.WriteFile(gate, nil, 0o644))
	e.expect(log, "broken-link")
}
