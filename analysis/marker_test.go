package analysis_test

// Each txtar file in testdata/rules and testdata/styles is one workspace.
//
// A line of any file may end in markers, which are cut off before declog reads it:
//
//	See [D-1](#d-1-old). //@ anchor-drift "#d-1-old"
//
// A marker gives the rule and the text of a finding that starts on that line. A finding with no
// marker fails the case, as does a marker with no finding.
//
// Lines of the archive's comment may set the scene. Today is always 2026-06-01.
//
//	@asks                 doubts are findings, as in an editor
//	@code                 source files are checked for citations
//	@overlay PATH         DECLOG_OVERLAY names this file
//	@commit PATH MESSAGE  the last commit to touch a file
//	@gone PATH [NEW]      git saw a file deleted, or moved
//
// A file named "PATH (quoted)" holds a Go string, for bytes that txtar cannot show.
//
// These sections are goldens, which go test -update rewrites:
//
//	@findings  each finding, with the diff of each choice and the findings that it leaves or adds
//	@fixed     the diff of all the safe fixes
//	@records   how each record was read; only where the archive has the section, as one with no marker must
//
// Every case runs again with CRLF and with a BOM, and must give the same results.

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"declog/analysis"
	"declog/index/config"
)

var update = flag.Bool("update", false, "rewrite the goldens of the marker cases")

func TestMarkers(t *testing.T) {
	for _, c := range loadCases(t) {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv(config.OverlayVariable, c.overlay)
			if _, ok := c.goldens["@records"]; !ok && len(c.marks) == 0 {
				t.Error("with no marker, the case would pass if no log were found; add an @records section, and run with -update")
			}
			plain := c.observe(t, plainText)
			for _, mark := range without(c.marks, plain.marks) {
				t.Errorf("no finding for %s", mark)
			}
			for _, mark := range without(plain.marks, c.marks) {
				t.Errorf("no marker for %s", mark)
			}
			c.checkGoldens(t, plain.goldens)
			for _, e := range []encoding{crlf, bom} {
				if diff := udiff.Unified("plain", e.name, plain.String(), c.observe(t, e).String()); diff != "" {
					t.Errorf("%s changes the results:\n%s", e.name, diff)
				}
			}
		})
	}
}

func TestEveryRuleHasACase(t *testing.T) {
	covered := map[string]bool{"schema": true, "policy-leak": true, "decision-rewritten": true, "decision-removed": true, "claim-weakened": true} // by tests of their own
	for _, c := range loadCases(t) {
		for _, mark := range c.marks {
			covered[mark.rule] = true
		}
	}
	for _, rule := range analysis.RuleNames() {
		if !covered[rule] {
			t.Errorf("no case has a marker for %s", rule)
		}
	}
}

type markerCase struct {
	name, path string
	archive    *txtar.Archive
	files      files
	verbatim   map[string]bool // quoted files, which no encoding changes
	marks      []mark
	goldens    map[string]string
	env        analysis.Env
	overlay    string
}

// A mark is where a finding is, as a marker states it.
type mark struct {
	path       string
	line       int
	rule, text string
}

func (m mark) String() string { return fmt.Sprintf("%s:%d: %s %q", m.path, m.line, m.rule, m.text) }

func loadCases(t *testing.T) (cases []*markerCase) {
	t.Helper()
	for _, dir := range []string{"rules", "styles"} {
		paths, _ := filepath.Glob(filepath.Join("..", "testdata", dir, "*.txtar"))
		for _, path := range paths {
			c := &markerCase{name: dir + "/" + strings.TrimSuffix(filepath.Base(path), ".txtar"), path: path}
			if err := c.load(); err != nil {
				t.Fatalf("%s: %v", path, err)
			}
			cases = append(cases, c)
		}
	}
	return cases
}

func (c *markerCase) load() (err error) {
	if c.archive, err = txtar.ParseFile(c.path); err != nil {
		return err
	}
	c.files, c.verbatim, c.goldens = files{}, map[string]bool{}, map[string]string{}
	for _, f := range c.archive.Files {
		path, quoted := strings.CutSuffix(f.Name, " (quoted)")
		if isGolden(f) {
			c.goldens[f.Name] = string(f.Data)
			continue
		}
		text, err := c.cutMarkers(path, string(f.Data))
		if quoted && err == nil {
			text, err = strconv.Unquote(strings.TrimSpace(text))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		c.files[path], c.verbatim[path] = text, quoted
	}
	return c.setScene()
}

func isGolden(f txtar.File) bool { return strings.HasPrefix(f.Name, "@") }

// In a quoted file, which is all on one line, a marker gives its own: //@ 2:rule "text".
var marker = regexp.MustCompile(`^(?:(\d+):)?([a-z-]+) (".*")$`)

func (c *markerCase) cutMarkers(path, text string) (string, error) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		parts := strings.Split(line, " //@ ")
		lines[i] = parts[0]
		for _, written := range parts[1:] {
			m := marker.FindStringSubmatch(written)
			if m == nil {
				return "", fmt.Errorf("%s is not a marker", written)
			}
			marked, err := strconv.Unquote(m[3])
			if err != nil {
				return "", fmt.Errorf("%s: %w", written, err)
			}
			number := i + 1
			if m[1] != "" {
				number, _ = strconv.Atoi(m[1])
			}
			c.marks = append(c.marks, mark{path, number, m[2], marked})
		}
	}
	return strings.Join(lines, "\n"), nil
}

func (c *markerCase) setScene() error {
	git := history{messages: map[string]string{}, gone: map[string]string{}}
	c.env = analysis.Env{Today: today, Owner: func() string { return "Platform" }, History: git}
	for line := range strings.Lines(string(c.archive.Comment)) {
		directive, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		path, rest, _ := strings.Cut(rest, " ")
		switch directive {
		case "@asks":
			c.env.Asks = true
		case "@code":
			c.env.Code = true
		case "@overlay":
			c.overlay = path
		case "@commit":
			git.messages[path] = rest
		case "@gone":
			git.gone[path] = rest
		default:
			if strings.HasPrefix(directive, "@") {
				return fmt.Errorf("%s is not a directive", directive)
			}
		}
	}
	return nil
}

type history struct{ messages, gone map[string]string }

func (h history) LastMessage(path string) string { return h.messages[path] }

func (h history) Fate(path string) (existed bool, movedTo string) {
	movedTo, existed = h.gone[path]
	return existed, movedTo
}

func (c *markerCase) checkGoldens(t *testing.T, got map[string]string) {
	t.Helper()
	archive := txtar.Archive{Comment: c.archive.Comment, Files: slices.DeleteFunc(slices.Clone(c.archive.Files), isGolden)}
	for _, name := range slices.Sorted(maps.Keys(got)) {
		if got[name] != "" {
			archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(got[name])})
		}
		if diff := udiff.Unified("golden", "got", c.goldens[name], got[name]); diff != "" && !*update {
			t.Errorf("%s differs; if it should, run with -update:\n%s", name, diff)
		}
	}
	if *update {
		if err := os.WriteFile(c.path, txtar.Format(&archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
