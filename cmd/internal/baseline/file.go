// Package baseline keeps known findings in a file.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/history"
	"declog/cmd/internal/disk"
	"declog/index/source"
)

// Name is the baseline's file, at the root of a workspace.
const Name = ".declog-baseline.json"

const version = 1

// A File is a baseline as it was read.
type File struct {
	Entries history.Baseline

	root, text string
}

// Load reads the baseline at root. Where there is none, it returns one that does not exist yet.
func Load(root string) (*File, error) {
	name := filepath.Join(root, Name)
	switch info, err := os.Lstat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return &File{root: root}, nil
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a link or a special file, which declog does not read", Name)
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	entries, err := decode(strings.TrimPrefix(string(data), source.BOM))
	if err != nil {
		return nil, err
	}
	return &File{Entries: entries, root: root, text: string(data)}, nil
}

// Exists reports whether the baseline was on disk.
func (f *File) Exists() bool { return f.text != "" }

func decode(text string) ([]history.Entry, error) {
	damaged := func(why string) error {
		return fmt.Errorf("%s is damaged: %s. Mend it, or delete it and run `declog baseline`", Name, why)
	}
	var file struct {
		Version  int             `json:"version"`
		Findings []history.Entry `json:"findings"`
	}
	// Unmarshal reads on past a value of the wrong type, so the version of any later format is known.
	err := json.Unmarshal([]byte(text), &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, damaged(fmt.Sprintf("line %d: %v", 1+strings.Count(text[:syntax.Offset], "\n"), err))
	}
	switch {
	case file.Version > version:
		return nil, fmt.Errorf("%s has version %d, and this declog reads up to %d; upgrade declog", Name, file.Version, version)
	case file.Version < 1:
		return nil, damaged(`it has no "version" number`)
	case err != nil || file.Findings == nil:
		return nil, damaged(`"findings" is not a list of entries`)
	}
	if i := slices.IndexFunc(file.Findings, func(e history.Entry) bool { return e.Path == "" || e.Rule == "" || e.ID == "" || e.Severity == "" }); i >= 0 {
		return nil, damaged(fmt.Sprintf("entry %d lacks its path, rule, id or severity", i+1))
	}
	return file.Findings, nil
}

// Save puts entries in place of the file's, and keeps its line ends and BOM.
func (f *File) Save(entries []history.Entry) error {
	text := encode(entries)
	if strings.Contains(f.text, "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if text = f.text[:source.Start(f.text)] + text; text == f.text {
		return nil
	}
	return disk.Apply(f.root, edit.Change{Files: []edit.File{{
		Path: Name, NewPath: Name, Created: !f.Exists(),
		Before: f.text, Edits: []source.Edit{{Span: source.Range(0, len(f.text)), New: text}},
	}}})
}

// encode gives each entry a line of its own, so that diffs are short and branches merge.
func encode(entries []history.Entry) string {
	var lines []string
	for _, e := range slices.SortedFunc(slices.Values(entries), compare) {
		var line strings.Builder
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(e) // strings always encode
		lines = append(lines, "\n    "+strings.TrimSpace(line.String()))
	}
	return fmt.Sprintf("{\n  \"version\": %d,\n  \"findings\": [%s\n  ]\n}\n", version, strings.Join(lines, ","))
}

func compare(a, b history.Entry) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Severity, b.Severity))
}
