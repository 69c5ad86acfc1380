package server

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"declog/analysis/edit"
	"declog/analysis/navigate"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
	"declog/lsp/internal/wire"
)

// A renaming is what a rename at a cursor would change.
type renaming struct {
	span        source.Span
	placeholder string
	plan        func(name string) edit.Plan
}

// renamingAt renames a heading, at itself or at a link's fragment; a file, at a link's path; or a record's number, at its id.
func (v *view) renamingAt(f *index.File, symbol navigate.Symbol, offset int) (renaming, error) {
	text := v.mapper(f.Path).Text()
	if l := symbol.Link; l != nil {
		onPath := l.PathPart() != "" && (l.Fragment == "" || l.PathSpan().Has(offset))
		if !v.Lead(l).Found() {
			return renaming{}, fmt.Errorf("%s does not exist, so it cannot be renamed", v.Follow(l))
		}
		if onPath {
			span := l.PathSpan()
			if !span.Touches(offset) {
				span = symbol.Span
			}
			shown := l.PathPart()
			if v.Lead(l).Routed { // it is the file that gets a new name, and its route follows
				shown = markdown.Relative(f.Path, v.Follow(l))
			}
			return renaming{span, shown, func(name string) edit.Plan {
				return refactor.MoveAsTyped(v.Follow(l), f.Path, name)
			}}, nil
		}
		if page := v.Page(v.Follow(l)); page != nil {
			for _, h := range page.Headings {
				if h.Slug == v.Fragment(l) {
					return renaming{symbol.Span, h.TextSpan.In(v.mapper(page.Path).Text()), v.headingPlan(page, h)}, nil
				}
			}
		}
		return renaming{}, errors.New("this link leads to no heading; mend it first")
	}
	if h := symbol.Heading; h != nil {
		return renaming{h.TextSpan, h.TextSpan.In(text), v.headingPlan(f, *h)}, nil
	}
	if len(symbol.Records) > 1 {
		return renaming{}, fmt.Errorf("%s names more than one record; rename the one you mean at its heading", symbol.Span.In(text))
	}
	r := symbol.Records[0]
	return renaming{symbol.Span, r.Label, func(name string) edit.Plan {
		if n, ok := numberFor(r, name); ok {
			return refactor.Renumber(r, n)
		}
		return func(*edit.Draft) error {
			return fmt.Errorf("%q is not a number for %s; to change its title, rename its heading", name, r.Label)
		}
	}}, nil
}

// headingPlan renames a heading. It renumbers the heading's record if the new text
// is another id alone, or is the old text with another id.
func (v *view) headingPlan(f *index.File, h markdown.Heading) func(string) edit.Plan {
	return func(name string) edit.Plan {
		if r := f.RecordAt(h.TextSpan.Start); r != nil && r.Heading == h.Span {
			id := strings.TrimSpace(name)
			if text := v.mapper(f.Path).Text(); h.TextSpan.Covers(r.IDSpan) {
				id = strings.TrimSuffix(strings.TrimPrefix(id, text[h.TextSpan.Start:r.IDSpan.Start]), text[r.IDSpan.End:h.TextSpan.End])
			}
			if n, ok := numberFor(r, id); ok && n != r.ID.Number {
				return refactor.Renumber(r, n)
			} else if ok && id == strings.TrimSpace(name) {
				return func(*edit.Draft) error { return nil }
			}
		}
		return refactor.RenameHeading(f, h, name)
	}
}

func numberFor(r *index.Record, name string) (int, bool) {
	ref, ok := record.ParseRef(strings.TrimSpace(name))
	return ref.ID.Number, ok && ref.Stem == "" && (ref.ID.Prefix == "" || ref.ID.Prefix == r.ID.Prefix)
}

func (s *server) prepareRename(params *protocol.PrepareRenameParams) wire.Answer {
	return s.atSymbol(params.TextDocumentPositionParams, allMarkdown, func(v *view, f *index.File, symbol navigate.Symbol) (any, error) {
		if f.Source {
			return nil, nil
		}
		r, err := v.renamingAt(f, symbol, v.offset(f, params.Position))
		return &protocol.PrepareRenamePlaceholder{Range: v.span(f.Path, r.span), Placeholder: r.placeholder}, err
	})
}

func (s *server) rename(params *protocol.RenameParams) wire.Answer {
	var home *folder
	plan := s.atSymbol(params.TextDocumentPositionParams, forEditing, func(v *view, f *index.File, symbol navigate.Symbol) (any, error) {
		if f.Source {
			return nil, nil
		}
		r, err := v.renamingAt(f, symbol, v.offset(f, params.Position))
		if err != nil {
			return nil, err
		}
		home = v.folder
		return v.build(r.plan(params.NewName), "")
	})
	return func(ctx context.Context) (any, error) {
		result, err := plan(ctx)
		change, planned := result.(edit.Change)
		if err != nil || !planned {
			return nil, err
		}
		edits, err := home.workspaceEdit(change)
		if err != nil {
			return nil, err
		}
		switch warning := home.displacement(movesOf(change)); {
		case warning == "":
		case !s.client.prompts:
			return nil, fmt.Errorf("%s, so nothing was changed; if you mean that, move the file itself", warning)
		case !s.agrees(ctx, strings.ToUpper(warning[:1])+warning[1:]+". Move it anyway?", "Move", "Leave It"):
			return &protocol.WorkspaceEdit{}, nil
		}
		s.showNotes(change)
		if s.client.name == "helix" {
			err = home.makeFolders(change)
		}
		return edits, err
	}
}

// movesOf returns where each file and folder that a change moves ends up.
func movesOf(change edit.Change) map[string]string {
	moves := map[string]string{}
	for _, file := range slices.Backward(change.Files) { // a folder moves last, with what was renamed in it
		if file.NewPath != file.Path {
			moves[file.Path] = refactor.Moved(moves, file.NewPath)
		}
	}
	return moves
}

// makeFolders creates the folders that a change moves files into. Without
// them Helix rewrites the links, fails to move the file, and says nothing.
func (f *folder) makeFolders(change edit.Change) error {
	root, err := os.OpenRoot(f.options.Root)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, file := range change.Files {
		err = errors.Join(err, root.MkdirAll(filepath.FromSlash(path.Dir(file.NewPath)), 0o777))
	}
	return err
}
