package server

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"declog/analysis/navigate"
	"declog/index"
	"declog/index/lazy"
	"declog/index/source"
	"declog/lsp/internal/wire"
)

// atSymbol returns the answer to a request about what is under a cursor: null where there is nothing.
func (s *server) atSymbol(at protocol.TextDocumentPositionParams, n need, answer func(*view, *index.File, navigate.Symbol) (any, error)) wire.Answer {
	return s.inFile(at.TextDocument.URI, n, func(v *view, f *index.File) (any, error) {
		if n != forEditing {
			v.Snapshot = v.Showing()
		}
		symbol, ok := navigate.At(v.Snapshot, f, v.offset(f, at.Position))
		if !ok {
			return nil, nil
		}
		return answer(v, f, symbol)
	})
}

func (s *server) definition(params *protocol.DefinitionParams) wire.Answer {
	return s.atSymbol(params.TextDocumentPositionParams, neighbours, func(v *view, _ *index.File, symbol navigate.Symbol) (any, error) {
		// A preview may lack the record that an id or a dead anchor means.
		found := navigate.Definition(v.Snapshot, symbol)
		if len(found) == 0 || v.Partial() && (symbol.Link == nil || symbol.Link.Fragment != "" && found[0].Span.Len() == 0) {
			return nil, nil
		}
		return v.locations(found), nil
	})
}

func (s *server) hover(params *protocol.HoverParams) wire.Answer {
	return s.atSymbol(params.TextDocumentPositionParams, allMarkdown, func(v *view, f *index.File, symbol navigate.Symbol) (any, error) {
		var parts []string
		for _, r := range symbol.Records[:min(len(symbol.Records), 3)] {
			parts = append(parts, navigate.Describe(v.Snapshot, r, v.link))
		}
		if parts == nil {
			return nil, nil
		}
		content := &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(parts, "\n\n---\n\n")}
		if !s.client.lists("markdown", "textDocument", "hover", "contentFormat") {
			content.Kind, content.Value = protocol.MarkupKindPlainText, hoverMarkup().ReplaceAllString(content.Value, "$1")
		}
		return &protocol.Hover{Contents: content, Range: new(v.span(f.Path, symbol.Span))}, nil
	})
}

// hoverMarkup matches all the markdown that navigate.Describe writes: an escape, bold, and the two halves of a link.
var hoverMarkup = lazy.Regexp(`\\(.)|\*\*|\[|\]\(<[^>]*>\)`)

// occurrences returns where a symbol is defined and where it is used.
func occurrences(s index.Snapshot, f *index.File, symbol navigate.Symbol) (defined, used []source.Location) {
	for _, r := range symbol.Records {
		defined = append(defined, r.Location())
		for _, ref := range navigate.References(s, r) {
			if len(symbol.Records) == 1 || !slices.Contains(used, ref.Location) {
				used = append(used, ref.Location)
			}
		}
	}
	switch {
	case len(symbol.Records) > 0:
		return defined, used
	case symbol.Heading != nil:
		return []source.Location{f.Location(symbol.Span)}, navigate.LinksTo(s, f.Path, symbol.Heading.Slug)
	}
	return navigate.Definition(s, symbol), navigate.LinksTo(s, s.Follow(symbol.Link), s.Fragment(symbol.Link))
}

func (s *server) references(params *protocol.ReferenceParams) wire.Answer {
	return s.atSymbol(params.TextDocumentPositionParams, withSources, func(v *view, f *index.File, symbol navigate.Symbol) (any, error) {
		defined, used := occurrences(v.Snapshot, f, symbol)
		if params.Context.IncludeDeclaration {
			used = append(defined, used...)
		}
		return v.locations(used), nil
	})
}

func (s *server) highlights(params *protocol.DocumentHighlightParams) wire.Answer {
	return s.atSymbol(params.TextDocumentPositionParams, allMarkdown, func(v *view, f *index.File, symbol navigate.Symbol) (any, error) {
		found := []protocol.DocumentHighlight{}
		add := func(all []source.Location, kind protocol.DocumentHighlightKind) {
			for _, at := range all {
				if at.Path == f.Path {
					found = append(found, protocol.DocumentHighlight{Range: v.span(f.Path, at.Span), Kind: kind})
				}
			}
		}
		defined, used := occurrences(v.Snapshot, f, symbol)
		add(defined, protocol.DocumentHighlightKindWrite)
		add(used, protocol.DocumentHighlightKindRead)
		return found, nil
	})
}

func (s *server) documentLinks(params *protocol.DocumentLinkParams) wire.Answer {
	return s.inFile(params.TextDocument.URI, allMarkdown, func(v *view, f *index.File) (any, error) {
		links := []object{}
		refs := navigate.ReferencesIn(v.Snapshot, f)
		for i, ref := range refs {
			ambiguous := i > 0 && refs[i-1].Span == ref.Span || i+1 < len(refs) && refs[i+1].Span == ref.Span
			if ref.Link == nil && !ambiguous {
				links = append(links, object{"range": v.span(f.Path, ref.Span), "target": v.link(ref.Record), "tooltip": ref.Record.Title})
			}
		}
		return links, nil
	})
}

func (s *server) inlayHints(params *protocol.InlayHintParams) wire.Answer {
	return s.inFile(params.TextDocument.URI, allMarkdown, func(v *view, f *index.File) (any, error) {
		hints := []protocol.InlayHint{}
		for _, hint := range navigate.Hints(v.Snapshot, f, v.offsets(f, params.Range)) {
			hints = append(hints, protocol.InlayHint{
				Position: v.span(f.Path, source.At(hint.Offset)).Start, Label: protocol.String(hint.Label),
				Tooltip: protocol.String(hint.Record.Label + ": " + hint.Record.Title), PaddingLeft: new(true),
			})
		}
		return hints, nil
	})
}
