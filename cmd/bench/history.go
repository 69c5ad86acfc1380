//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// measureBranch commits a generated log, edits one record, and times the commands that compare the two beside check.
func measureBranch(root string, s shape, declog string) error {
	for _, args := range []string{"init -q", "add .", "-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm Start"} {
		cmd := exec.Command("git", strings.Fields(args)...)
		cmd.Dir = root
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", args, err, out)
		}
	}
	file := filepath.Join(root, logDir, s.file(1))
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := os.WriteFile(file, append(text, "\nThe depot keeps its dock.\n"...), 0o600); err != nil {
		return err
	}
	syscall.Sync()
	timings, err := race(root, []string{declog, "check"}, []string{declog, "diff", "HEAD"}, []string{declog, "check", "--since", "HEAD"})
	if err != nil {
		return err
	}
	row(declog, "diff HEAD / check", fmt.Sprintf("%.2f", timings[1].leastMS()/timings[0].leastMS()))
	row(declog, "check --since HEAD / check", fmt.Sprintf("%.2f", timings[2].leastMS()/timings[0].leastMS()))
	return nil
}

// measureLog times the telling of a log's history beside git's patches of its folder.
func measureLog(folder, declog string) error {
	timings, err := race(folder, []string{declog, "log"}, strings.Fields("git log -p -- ."))
	if err != nil {
		return err
	}
	own, peer := timings[0].leastMS(), timings[1].leastMS()
	fmt.Printf("declog log %.0f ms  git log -p %.0f ms  %.2f\n", own, peer, own/peer)
	return nil
}
