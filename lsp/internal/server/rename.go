package server

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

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
		if exists, _ := v.Stat(l.File); !exists {
			return renaming{}, fmt.Errorf("%s does not exist, so it cannot be renamed", l.File)
		}
		if onPath {
			span := l.PathSpan()
			if !span.Touches(offset) {
				span = symbol.Span
			}
			return renaming{span, l.PathPart(), func(name string) edit.Plan {
				to, _ := markdown.Resolve(f.Path, strings.NewReplacer("#", "%23", "?", "%3F").Replace(strings.TrimSpace(name)))
				if path.Ext(to) == "" && record.IsMarkdown(l.File) {
					to += path.Ext(l.File)
				}
				return refactor.Move(l.File, to)
			}}, nil
		}
		if page := v.Page(l.File); page != nil {
			for _, h := range page.Headings {
				if h.Slug == l.Fragment {
					return renaming{symbol.Span, h.TextSpan.In(v.mapper(page.Path).Text()), headingPlan(page, h)}, nil
				}
			}
		}
		return renaming{}, errors.New("this link leads to no heading; mend it first")
	}
	if h := symbol.Heading; h != nil {
		return renaming{h.TextSpan, h.TextSpan.In(text), headingPlan(f, *h)}, nil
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

// headingPlan renames a heading or, given only another id for its record, renumbers that.
func headingPlan(f *index.File, h markdown.Heading) func(string) edit.Plan {
	return func(name string) edit.Plan {
		if r := f.RecordAt(h.TextSpan.Start); r != nil && r.Heading == h.Span {
			if n, ok := numberFor(r, name); ok {
				return refactor.Renumber(r, n)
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
	return s.atSymbol(params.TextDocumentPositionParams, whole, func(v *view, f *index.File, symbol navigate.Symbol) (any, error) {
		if f.Source {
			return nil, nil
		}
		r, err := v.renamingAt(f, symbol, v.offset(f, params.Position))
		return &protocol.PrepareRenamePlaceholder{Range: v.span(f.Path, r.span), Placeholder: r.placeholder}, err
	})
}

func (s *server) rename(params *protocol.RenameParams) wire.Answer {
	return s.atSymbol(params.TextDocumentPositionParams, exact, func(v *view, f *index.File, symbol navigate.Symbol) (any, error) {
		if f.Source {
			return nil, nil
		}
		r, err := v.renamingAt(f, symbol, v.offset(f, params.Position))
		if err != nil {
			return nil, err
		}
		change, err := v.build(r.plan(params.NewName), "")
		if err != nil {
			return nil, err
		}
		s.showNotes(change)
		return v.folder.workspaceEdit(change)
	})
}

func (s *server) willRenameFiles(params *protocol.RenameFilesParams) wire.Answer {
	var home target
	moves := map[string]string{}
	for _, file := range params.Files {
		from, errFrom := uri.Parse(file.OldURI)
		to, errTo := uri.Parse(file.NewURI)
		t, release := s.aim(from, exact)
		release()
		if errFrom != nil || errTo != nil || t.folder == nil || home.folder != nil && t.folder != home.folder {
			continue
		}
		abs, _ := diskPath(to)
		if rel, inside := relative(t.folder.options.Root, abs); inside && t.path != "." {
			home, moves[t.path] = t, rel
		}
	}
	return func(ctx context.Context) (result any, err error) {
		if home.folder == nil {
			return nil, nil
		}
		if err := home.folder.await(ctx, append(home.waits, home.folder.ready)...); err != nil {
			return nil, err
		}
		home.folder.workspace.View(func(snapshot index.Snapshot) {
			if len(snapshot.Logs()) == 0 {
				return
			}
			var change edit.Change
			if change, err = home.folder.newView(snapshot).build(refactor.Follow(moves), ""); len(change.Files) > 0 {
				result, err = home.folder.workspaceEdit(change)
			}
		})
		return result, err
	}
}
