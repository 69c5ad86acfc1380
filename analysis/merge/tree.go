package merge

import (
	"context"
	"fmt"
	"slices"
	"time"

	"declog/analysis/edit"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/source"
)

// A tree is a workspace that is changed in memory, one step after another. The zero value has no files.
type tree struct {
	was, now index.Snapshot
	texts    map[string]string // those that differ, by their paths in was
	moves    []index.Move
	stale    bool // now lacks the last step, or the source files
}

func newTree(s index.Snapshot) *tree {
	return &tree{was: s, now: s, texts: map[string]string{}, stale: true}
}

func (t *tree) file(file string) *index.File {
	if t.texts == nil {
		return nil
	}
	return t.was.File(file)
}

func (t *tree) has(file string) (exists bool) {
	if t.texts != nil {
		exists, _ = t.was.Stat(file)
	}
	return exists
}

// original returns the text that a file had before any step. It may be named by its old path or its new one.
func (t *tree) original(file string) (string, bool) {
	if file = t.origin(file); !t.has(file) {
		return "", false
	}
	text, err := t.was.Text(file)
	return text, err == nil
}

func (t *tree) set(file, text string) {
	t.texts[file], t.stale = text, true
	if before, _ := t.was.Text(file); text == before {
		delete(t.texts, file)
	}
}

// path returns where a file is after the moves.
func (t *tree) path(file string) string { return follow(t.moves, file) }

func follow(moves []index.Move, file string) string {
	for _, m := range moves {
		if source.Holds(m.From, file) {
			file = m.To + file[len(m.From):]
		}
	}
	return file
}

// origin is the inverse of path.
func (t *tree) origin(file string) string {
	for _, m := range slices.Backward(t.moves) {
		file = follow([]index.Move{{From: m.To, To: m.From}}, file)
	}
	return file
}

func (t *tree) reopen() error {
	if !t.stale {
		return nil
	}
	w, err := t.was.After(t.texts, t.moves...)
	if err == nil {
		w.LoadCode(context.Background())
		t.now, t.stale = w.Snapshot(), false
	}
	return err
}

// renumber gives some records of now their numbers. A tree takes that step only once.
func (t *tree) renumber(numbers map[*index.Record]int, sorts bool, note func(format string, args ...any)) error {
	change, err := edit.Build(t.now, time.Time{}, "", refactor.RenumberAll(numbers, sorts))
	if err != nil {
		return fmt.Errorf("cannot renumber: %w", err)
	}
	for _, f := range change.Files {
		if t.stale = true; len(f.Edits) > 0 {
			t.texts[f.Path] = f.After()
		}
		if f.NewPath != f.Path {
			t.moves = append(t.moves, index.Move{From: f.Path, To: f.NewPath})
		}
	}
	for _, remark := range change.Notes {
		note("%s", remark)
	}
	return nil
}
