// Package audit runs the leak audit and the document audit on a project, and reports on them.
// It fetches what the analysis may not: the wiki's pages, and facts from git.
package audit

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"declog/cmd/internal/project"
	"declog/cmd/internal/term"
	"declog/index"
)

// version is that of the JSON formats. Fields may be added, but never changed.
const version = 1

// Skipped is a file that an audit left out.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

var errNoRepository = errors.New("this is not a git repository")

func markdownOf(p *project.Project) []*index.File {
	return slices.DeleteFunc(p.Files(), func(f *index.File) bool { return f.Source })
}

// narrow keeps the files that a question to git returns.
func narrow(ctx context.Context, files []*index.File, ask func(context.Context, []string) ([]string, error)) ([]*index.File, error) {
	kept, err := ask(ctx, pathsOf(files))
	return slices.DeleteFunc(files, func(f *index.File) bool {
		_, found := slices.BinarySearch(kept, f.Path)
		return !found
	}), err
}

func pathsOf(files []*index.File) (paths []string) {
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	return paths
}

// A printer writes lines that hold text from the workspace.
type printer struct {
	*bufio.Writer
	palette term.Palette
}

func newPrinter(w io.Writer) printer { return printer{bufio.NewWriter(w), term.PaletteFor(w)} }

func (p printer) line(format string, args ...any) {
	_, _ = p.WriteString(term.Plain(fmt.Sprintf(format, args...)) + "\n") // Flush reports a failure
}

func (p printer) heading(format string, args ...any) {
	_, _ = p.WriteString(p.palette.Paint(term.Bold, term.Plain(fmt.Sprintf(format, args...))) + "\n")
}
