package main

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// The guide's markdown block is the log, each console block runs on it, and a diff block is
// what the last command changed.
func TestTheGuideIsTrue(t *testing.T) {
	guide, err := os.ReadFile("../../docs/guide.md")
	if err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	read := func() string {
		text, _ := os.ReadFile(filepath.Join(root, "DECISIONS.md"))
		return string(text)
	}
	var before string
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(string(guide), -1) {
		switch language, text := block[1], block[2]; language {
		case "markdown":
			example{T: t}.write(root, map[string]string{"DECISIONS.md": text})
		case "console":
			for _, step := range strings.Split("\n"+text, "\n$ ")[1:] {
				before = read()
				command, shown, _ := strings.Cut(step, "\n")
				runAsShown(t, root, command, shown)
			}
		case "diff":
			for hunk := range strings.SplitSeq(text, "@@\n") {
				old, changed := sideOf(hunk, '-')["DECISIONS.md"], sideOf(hunk, '+')["DECISIONS.md"]
				if !strings.Contains(before, old) || strings.Contains(before, changed) || !strings.Contains(read(), changed) {
					t.Errorf("the guide shows\n%s\nbut the log went from\n%s\nto\n%s", hunk, before, read())
				}
			}
		}
	}
	if before == "" {
		t.Error("no command ran on a log")
	}
}

// runAsShown runs a line such as `declog check   # exits 1`. In what is shown, "..." stands for any text.
func runAsShown(t *testing.T, root, line, shown string) {
	command, code, _ := strings.Cut(line, "# exits ")
	words := csv.NewReader(strings.NewReader(strings.TrimSpace(command))) // for its quoting
	words.Comma = ' '
	args, err := words.Read()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = root
	out, err := cmd.CombinedOutput()
	if want, _ := strconv.Atoi(code); cmd.ProcessState.ExitCode() != want {
		t.Fatalf("%s: got %v, want exit code %d\n%s", command, err, want, out)
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), `\.\.\.`, ".*")
	if !regexp.MustCompile(`(?s)^` + pattern + `\n$`).Match(out) {
		t.Errorf("%s prints\n%s\nbut the guide shows\n%s", command, out, shown)
	}
}
