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
	least, err := race(root, []string{declog, "check"}, []string{declog, "diff", "HEAD"}, []string{declog, "check", "--since", "HEAD"})
	if err != nil {
		return err
	}
	row(declog, "diff HEAD / check", fmt.Sprintf("%.2f", least[1]/least[0]))
	row(declog, "check --since HEAD / check", fmt.Sprintf("%.2f", least[2]/least[0]))
	return nil
}

// measureLog times the telling of a log's history beside git's patches of its folder.
func measureLog(folder, declog string) error {
	least, err := race(folder, []string{declog, "log"}, strings.Fields("git log -p -- ."))
	if err != nil {
		return err
	}
	fmt.Printf("declog log %.0f ms  git log -p %.0f ms  %.2f\n", least[0], least[1], least[0]/least[1])
	return nil
}
