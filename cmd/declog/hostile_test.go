//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func writeFiles(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	root = t.TempDir()
	if err := os.Mkdir(filepath.Join(root, "decisions"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(root, "decisions", name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestHostileFilesLeaveTheRestChecked(t *testing.T) {
	root := writeFiles(t, map[string]string{
		"log.md":      "### D-1: Sound\nSee [this](gone.md).\n",
		"brackets.md": strings.Repeat("[a] b\n", 40_000),
		"table.md":    strings.Repeat("|a", 4000) + "|\n" + strings.Repeat("|-", 4000) + "|\n" + strings.Repeat("|a|\n", 2000),
		"headings.md": strings.Repeat("### Why\n", 100_000),
		"binary.md":   "\x89PNG\r\n\x1a\n\x00\x00\xff\xfe",
		"latin1.md":   "### D-2: Gr\xf6\xdfe\n",
		"mixed.md":    "\ufeff### D-3: Gr\xf6\xdfe\n",
		"utf16.md":    "\xff\xfe[\x00a\x00]\x00(\x00b\x00)\x00\n\x00",
		"many.md":     strings.Repeat("[a](gone.md)\n\n", 1500),
		"huge.md":     "",
	})
	dir := filepath.Join(root, "decisions")
	for _, err := range []error{
		os.Truncate(dir+"/huge.md", 100<<20), syscall.Mkfifo(dir+"/pipe.md", 0o644), os.Symlink(".", dir+"/loop"), os.Symlink("self.md", dir+"/self.md"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "declog", "check", "--format", "json")
	cmd.Dir = root
	out, _ := cmd.Output()
	var report struct {
		Findings []struct{ Rule, Path, Message string }
	}
	if err := json.Unmarshal(out, &report); err != nil || cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%v: %v", cmd.ProcessState, err)
	}
	said := map[string]string{}
	for _, f := range report.Findings {
		said[filepath.Base(f.Path)+" "+f.Rule] = f.Message
	}
	for finding, cause := range map[string]string{
		"log.md broken-link": "gone.md", "utf16.md broken-link": `"b"`, "utf16.md unreadable-file": "UTF-16",
		"brackets.md unreadable-file": "brackets", "table.md unreadable-file": "cells", "headings.md unreadable-file": "headings",
		"binary.md unreadable-file": "UTF-8", "latin1.md unreadable-file": "UTF-8", "huge.md unreadable-file": "16 MiB",
		"pipe.md unreadable-file": "not a regular file", "many.md unreadable-file": "more than 1000 findings", "mixed.md unreadable-file": "not valid UTF-8",
	} {
		if !strings.Contains(said[finding], cause) {
			t.Errorf("%s says %q, want %q", finding, said[finding], cause)
		}
	}
	if megabytes := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10; megabytes > 1024 {
		t.Errorf("took %d MB", megabytes)
	}
}

func TestKillingFixLeavesEachFileOldOrNew(t *testing.T) {
	files := map[string]string{}
	for n := range 200 {
		files[fmt.Sprintf("%04d-topic.md", n)] = "# Topic\n\n" + strings.Repeat("Prose. \n\n", 200)
	}
	// Each run is killed at a later stage: when it stages its first file, and when it replaces its first.
	for _, reached := range []func(dir string) bool{
		func(dir string) bool { staged, _ := filepath.Glob(dir + "/.declog-*"); return staged != nil },
		func(dir string) bool {
			data, _ := os.ReadFile(dir + "/0000-topic.md")
			return string(data) != files["0000-topic.md"]
		},
	} {
		root := writeFiles(t, files)
		cmd := exec.Command("declog", "fix")
		if cmd.Dir = root; cmd.Start() != nil {
			t.Fatal("cannot start declog")
		}
		ended := make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		for len(ended) == 0 && !reached(root+"/decisions") { //nolint:revive // it spins, to strike at once
		}
		_ = cmd.Process.Kill()
		<-ended
		for name, old := range files {
			data, _ := os.ReadFile(filepath.Join(root, "decisions", name))
			if text := string(data); text != old && text != strings.TrimSuffix(strings.ReplaceAll(old, ". \n", ".\n"), "\n") {
				t.Fatalf("%s is neither old nor new: %d bytes", name, len(text))
			}
		}
	}
}

// each repeats a format with each number from 1 to n, and the next.
func each(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i+1, i+2)
	}
	return out.String()
}

func TestLongChainsAreFollowedToTheEnd(t *testing.T) {
	const link = "### D-%d: Topic\n- **Status:** Superseded by D-%d\n"
	for name, c := range map[string]struct{ text, command, want string }{
		"cycle":         {each(5_000, link) + fmt.Sprintf(link, 5_001, 1), "check --rule supersede-cycle", "D-5001 → D-1 → … → D-5001"},
		"citation":      {each(5_000, link) + "### D-5001: Last\n", "check --rule cites-superseded", "D-7 is superseded by D-5001"},
		"one successor": {each(500, "### D-%[1]d: Topic\n- **Status:** Superseded by D-900\n") + "### D-900: Last\n", "fix --diff", "D-500"},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, "declog", strings.Fields(c.command)...)
			cmd.Dir = writeFiles(t, map[string]string{"log.md": c.text, "../guide.md": "We follow D-7.\n"})
			if out, _ := cmd.Output(); !strings.Contains(string(out), c.want) {
				t.Errorf("%v, with %.500q; want %q", cmd.ProcessState, out, c.want)
			}
		})
	}
}

// Each of these would take minutes if its work grew with the square of its size.
func TestRepetitiveFilesEndQuickly(t *testing.T) {
	for name, c := range map[string]struct{ file, text, cause string }{
		"deep link":      {"log.md", "[a](" + strings.Repeat("a/", 20_000) + "b.md)", "folders"},
		"endless line":   {"log.md", strings.Repeat("D-7 ", 100_000), "line of more than"},
		"embedded image": {"log.md", "![a](data:image/png;base64," + strings.Repeat("A", 1<<20) + ")", ""},
		"false image":    {"log.md", ";base64," + strings.Repeat("D-7 ", 100_000), "line of more than"},
		"endless image":  {"log.md", "![a](data:image/png;base64," + strings.Repeat("A", 9<<20) + ")", "8 MiB"},
		"many records":   {"log.md", each(10_000, "### D-%d: Topic %d\n"), ""},
		"equal records":  {"log.md", strings.Repeat("### D-1: Topic\n", 10_000), "duplicate-id cannot finish"},
		"one successor":  {"log.md", each(5_000, "### D-%d: Topic %d\n- **Status:** Superseded by D-1\n"), "more than 1000 findings"},
		"relations":      {"0001-a.md", "## Status\n\n" + each(20_000, "Supersedes ADR-%d, ADR-%d\n"), "1000 relations"},
		"claims":         {"log.md", "### D-1: Topic\n" + each(2_000, "- **Forbids:** `%d` in `%d.go`\n"), "1000 claims"},
		"ignores":        {"log.md", strings.Repeat("<!-- declog-ignore -->\n", 20_000), "declog-ignore comments"},
		"promises":       {"log.md", "### D-1: Topic\n" + strings.Repeat("remove\n", 30_000), "words such as"},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, "declog", "check", "--rule", "unreadable-file")
			cmd.Dir = writeFiles(t, map[string]string{c.file: c.text, "other.md": "### Q-1: Why?\n"})
			out, _ := cmd.Output()
			if refused := strings.Contains(string(out), "[unreadable-file]"); !cmd.ProcessState.Exited() || refused != (c.cause != "") || !strings.Contains(string(out), c.cause) {
				t.Errorf("%v, with %.500q; want %q", cmd.ProcessState, out, c.cause)
			}
		})
	}
}
