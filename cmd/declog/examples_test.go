package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"declog/analysis"
	"declog/index/config"
)

func TestEachRulesExampleIsTrue(t *testing.T) {
	parts := regexp.MustCompile("(?s)```diff\n(.*)```\n\nSilence: `(.*)`\n$")
	for _, rule := range analysis.Rules() {
		t.Run(rule.Name, func(t *testing.T) {
			t.Parallel()
			m := parts.FindStringSubmatch(rule.Doc())
			if m == nil {
				t.Fatal("its doc must end with a diff, and how to silence it")
			}
			bad, fixed := sideOf(m[1], '-'), sideOf(m[1], '+')
			e := example{T: t, rule: rule.Name}
			if strings.Contains(rule.Doc(), "Only `check --since`") {
				e.committed = fixed
			}
			found := e.check(bad)
			if len(found) == 0 {
				t.Fatal("the fault draws no finding")
			}
			if left := e.check(fixed); len(left) > 0 {
				t.Errorf("the fix leaves %v", left)
			}
			if rule.Name == "open-doubt" { // only an editor shows the finding that is to be silenced
				return
			}
			if left := e.check(silenced(bad, m[2], found)); len(left) > 0 {
				t.Errorf("%s leaves %v", m[2], left)
			}
		})
	}
}

// sideOf returns the files of a diff, with the lines that have a sign and those that have none.
func sideOf(diff string, sign byte) map[string]string {
	files, name := map[string]string{}, "DECISIONS.md"
	for line := range strings.Lines(strings.NewReplacer(`\xE9`, "\xE9", `\x20`, " ").Replace(diff)) {
		if next, ok := strings.CutPrefix(line, "@@"); ok {
			name = strings.TrimSpace(next)
		} else if line[0] == ' ' || line[0] == sign {
			files[name] += line[1:]
		}
	}
	return files
}

// silenced returns the files with a setting, or with a comment for each finding.
func silenced(files map[string]string, silence string, found []place) map[string]string {
	files = maps.Clone(files)
	for _, at := range slices.Backward(found) {
		switch {
		case strings.HasPrefix(silence, "rules:"):
			files[config.Name] = silence + "\n"
		case strings.Contains(silence, "declog-ignore-file"):
			files[at.Path] += silence + "\n"
		default:
			lines := strings.SplitAfter(files[at.Path], "\n")
			files[at.Path] = strings.Join(slices.Insert(lines, at.Line-1, silence+"\n"), "")
		}
	}
	return files
}

type example struct {
	*testing.T
	rule      string
	committed map[string]string // for a rule that compares a branch with its base
}

type place struct {
	Path string
	Line int
}

// check returns where the rule finds a fault in some files.
func (e example) check(files map[string]string) []place {
	root := e.TempDir()
	args := []string{"check", "--rule", e.rule, "--fail-on", "never", "--today", "2026-06-01"}
	if e.rule == "open-doubt" {
		args = []string{"logs"}
	}
	if e.committed != nil {
		if _, err := exec.LookPath("git"); err != nil {
			e.Skip("needs git")
		}
		e.write(root, e.committed)
		e.run(root, "git", "init")
		e.run(root, "git", "add", ".")
		e.run(root, "git", "-c", "user.name=Ana", "-c", "user.email=ana@example.com", "commit", "-m", "Decide")
		args = append(args, "--since", "HEAD")
	}
	e.write(root, files)
	var report struct{ Findings, Doubts []place }
	if err := json.Unmarshal(e.run(root, "declog", append(args, "--format", "json")...), &report); err != nil {
		e.Fatal(err)
	}
	return append(report.Findings, report.Doubts...)
}

func (e example) write(root string, files map[string]string) {
	for name, text := range files {
		file := filepath.Join(root, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(text), 0o644)); err != nil {
			e.Fatal(err)
		}
	}
}

func (e example) run(root, program string, args ...string) []byte {
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = root, &stderr
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.Output()
	if err != nil {
		e.Fatalf("%s %v: %v\n%s", program, args, err, &stderr)
	}
	return out
}
