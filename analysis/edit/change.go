// Package edit builds changes to a workspace as byte-range edits, creations and renames.
// It writes nothing: the editor and the command line each apply a Change in their own way.
package edit

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"declog/index/source"
)

// A Change is everything that one fix or refactoring does.
type Change struct {
	Files []File // by path, and folders last
	// Notes tell the user what was left for a person to decide.
	Notes []string
	// Focus is the file to show afterwards, if there is one, and FocusOffset the place in its new text.
	Focus       string
	FocusOffset int
}

// A File is the change to one file. All edits of a change come before its renames.
type File struct {
	Path    string
	NewPath string   // differs from Path in a rename
	Folder  bool     // it is a folder, which only moves
	holds   []string // the files in such a folder
	Created bool
	Before  string
	Edits   []source.Edit // of Before, in order
}

// After returns the file's new text.
func (f File) After() string {
	after, err := source.Apply(f.Before, f.Edits)
	if err != nil {
		panic(err) // a Draft has checked them
	}
	return after
}

// Between returns the change that turns one text of a file into another.
func Between(path, before, after string) File {
	f := File{Path: path, NewPath: path, Before: before}
	for _, e := range udiff.Lines(before, after) {
		f.Edits = append(f.Edits, narrow(before, source.Edit{Span: source.Range(e.Start, e.End), New: e.New}))
	}
	return f
}

func growth(e source.Edit) int { return len(e.New) - e.Span.Len() }

func shifted(edits []source.Edit, by int) (moved []source.Edit) {
	for _, e := range edits {
		moved = append(moved, source.Edit{Span: e.Span.Shift(by), New: e.New})
	}
	return moved
}

// compose returns the edits that do what two sorted lists do in turn. between is the text that the first leaves.
func compose(first, second []source.Edit, between string) (both []source.Edit) {
	grown := 0 // by the edits of first so far
	next := func(edits []source.Edit, by int) int {
		if len(edits) == 0 {
			return math.MaxInt
		}
		return edits[0].Span.Start + by
	}
	for len(first)+len(second) > 0 {
		// The edits that touch one another become one.
		run := source.At(min(next(first, grown), next(second, 0)))
		start, taken := run.Start-grown, 0
		for min(next(first, grown), next(second[taken:], 0)) <= run.End {
			if at := next(first, grown); at <= run.End {
				run.End, grown, first = max(run.End, at+len(first[0].New)), grown+growth(first[0]), first[1:]
			} else {
				run.End, taken = max(run.End, second[taken].Span.End), taken+1
			}
		}
		text, _ := source.Apply(run.In(between), shifted(second[:taken], -run.Start)) // they fitted the whole text
		both, second = append(both, source.Edit{Span: source.Range(start, run.End-grown), New: text}), second[taken:]
	}
	return both
}

// narrow drops what an edit would write back unchanged, but splits no character and no CRLF.
func narrow(text string, e source.Edit) source.Edit {
	old := e.Span.In(text)
	whole := func(s string, at int) bool {
		return at == 0 || at == len(s) || utf8.RuneStart(s[at]) && s[at-1:at+1] != "\r\n"
	}
	differs := source.Difference(old, e.New).Span
	head, tail := differs.Start, len(old)-differs.End
	for !whole(old, head) || !whole(e.New, head) {
		head--
	}
	for !whole(old, len(old)-tail) || !whole(e.New, len(e.New)-tail) {
		tail--
	}
	return source.Edit{Span: source.Range(e.Span.Start+head, e.Span.End-tail), New: e.New[head : len(e.New)-tail]}
}

// Diff returns the change as a patch that git apply takes.
func (c Change) Diff() string {
	var out strings.Builder
	for _, f := range c.fileByFile() {
		from, to := label("a/", f.Path), label("b/", f.NewPath)
		fmt.Fprintf(&out, "diff --git %s %s\n", from, to)
		if f.Created {
			out.WriteString("new file mode 100644\n")
			from = "/dev/null"
		} else if f.Path != f.NewPath {
			fmt.Fprintf(&out, "rename from %s\nrename to %s\n", label("", f.Path), label("", f.NewPath))
		}
		out.WriteString(udiff.Unified(from, to, f.Before, f.After()))
	}
	return out.String()
}

// fileByFile spells the move of a folder as that of each file in it, since a patch knows no folders.
func (c Change) fileByFile() []File {
	files := slices.DeleteFunc(slices.Clone(c.Files), func(f File) bool { return f.Folder })
	for _, folder := range c.Files {
		for _, held := range folder.holds {
			i := slices.IndexFunc(files, func(f File) bool { return f.Path == held })
			if i < 0 {
				i, files = len(files), append(files, File{Path: held, NewPath: held})
			}
			files[i].NewPath = folder.NewPath + strings.TrimPrefix(files[i].NewPath, folder.Path)
		}
	}
	return files
}

var quoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`, "\r", `\r`)

// label quotes a path as git does where a patch could not hold it bare.
func label(side, path string) string {
	if strings.ContainsAny(path, " \\\"\n\t\r") {
		return `"` + side + quoter.Replace(path) + `"`
	}
	return side + path
}
