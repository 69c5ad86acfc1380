//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	ossignal "os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"declog/cmd/internal/disk"
)

func TestASignalLeavesEveryFileOldOrEveryFileNew(t *testing.T) {
	const count = 1000
	files := map[string]string{}
	for n := range count {
		files[fmt.Sprintf("%04d-topic.md", n)] = "# Topic \n"
	}
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			cmd := exec.Command("declog", "fix", "--rule", "eof-normalization")
			cmd.Dir = writeFiles(t, files)
			glob := func(pattern string) []string {
				names, _ := filepath.Glob(cmd.Dir + "/decisions/" + pattern)
				return names
			}
			// A child inherits a signal that is ignored, as under nohup, but not one that is caught.
			caught := make(chan os.Signal, 1)
			ossignal.Notify(caught, signal)
			err := cmd.Start()
			if ossignal.Stop(caught); err != nil {
				t.Fatal(err)
			}
			ended := make(chan error, 1)
			go func() { ended <- cmd.Wait() }()
			for len(ended) == 0 && glob(".declog-*") == nil { //nolint:revive // it spins, to strike at once
			}
			// Stopped, it cannot finish between the look at its files and the signal.
			_ = cmd.Process.Signal(syscall.SIGSTOP)
			writing := glob(".declog-*") != nil
			_ = cmd.Process.Signal(signal)
			_ = cmd.Process.Signal(syscall.SIGCONT)
			if <-ended; !writing {
				t.Fatal("declog had written its files before the signal")
			}
			if !cmd.ProcessState.Exited() || glob(".declog-*") != nil {
				t.Errorf("declog ended with %v, and left %d staged files", cmd.ProcessState, len(glob(".declog-*")))
			}
			fixed := 0
			for _, file := range glob("*.md") {
				if data, _ := os.ReadFile(file); string(data) == "# Topic\n" {
					fixed++
				}
			}
			if want := map[int]int{0: count, 2: 0}[cmd.ProcessState.ExitCode()]; fixed != want {
				t.Errorf("%d files are fixed after %v, want %d", fixed, cmd.ProcessState, want)
			}
		})
	}
}

func TestNewRecordsAtOnceTakeDifferentNumbers(t *testing.T) {
	root := writeFiles(t, map[string]string{"0001-poll.md": "# 1. Poll\n\nStatus: Accepted\n"})
	var commands sync.WaitGroup
	for n := range 10 {
		commands.Go(func() {
			cmd := exec.Command("declog", "new", fmt.Sprint("Plan ", n), "--owner", "Platform")
			cmd.Dir = root
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	commands.Wait()
	for n := 1; n <= 11; n++ {
		if found, _ := filepath.Glob(fmt.Sprintf("%s/decisions/%04d-*", root, n)); len(found) != 1 {
			t.Errorf("number %d is in %q", n, found)
		}
	}
}

func TestAPatchWaitsForNoOtherCommand(t *testing.T) {
	root := writeFiles(t, map[string]string{"0001-poll.md": "# 1. Poll\n\nStatus: Accepted\n"})
	defer disk.Lock(root)()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	cmd := exec.CommandContext(ctx, "declog", "renumber", "--diff", "ADR-1", "2")
	cmd.Dir = root
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "+# 2. Poll") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestTheFixHookChangesOnlyTheFilesThatItIsGiven(t *testing.T) {
	var hooks []struct {
		ID, Entry     string
		Stages        []string
		PassFilenames *bool `yaml:"pass_filenames"`
	}
	data, _ := os.ReadFile("../../.pre-commit-hooks.yaml")
	if err := yaml.Unmarshal(data, &hooks); err != nil || len(hooks) != 2 || hooks[1].ID != "declog-fix" || hooks[1].PassFilenames != nil {
		t.Fatalf("hooks: %+v, %v", hooks, err)
	}
	for _, hook := range hooks {
		if !slices.Equal(hook.Stages, []string{"pre-commit"}) {
			t.Errorf("%s runs at %q", hook.ID, hook.Stages)
		}
	}
	const unstaged = "# 1. Poll \n\nStatus: Accepted\n"
	root := writeFiles(t, map[string]string{"0001-poll.md": unstaged, "0002-push.md": "# 2. Push \n\nStatus: Accepted\nSupersedes: ADR-1\n"})
	entry := strings.Fields(hooks[1].Entry)
	cmd := exec.Command(entry[0], append(entry[1:], "decisions/0002-push.md")...)
	cmd.Dir = root
	out, err := cmd.CombinedOutput()
	if old, _ := os.ReadFile(root + "/decisions/0001-poll.md"); err != nil || string(old) != unstaged || !strings.HasPrefix(string(out), "changed decisions/0002-push.md\n") {
		t.Errorf("%v: %s\nThe file that was not given: %q", err, out, old)
	}
}
