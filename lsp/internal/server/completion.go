package server

import (
	"cmp"
	"fmt"

	"go.lsp.dev/protocol"

	"declog/analysis/complete"
	"declog/index"
	"declog/lsp/internal/wire"
)

var completionKinds = map[complete.Kind]protocol.CompletionItemKind{
	complete.Record: protocol.CompletionItemKindReference, complete.Status: protocol.CompletionItemKindEnumMember,
	complete.Key: protocol.CompletionItemKindProperty, complete.Anchor: protocol.CompletionItemKindValue,
	complete.File: protocol.CompletionItemKindFile, complete.Folder: protocol.CompletionItemKindFolder,
}

func (s *server) completion(params *protocol.CompletionParams) wire.Answer {
	return s.inFile(params.TextDocument.URI, allMarkdown, func(v *view, f *index.File) (any, error) {
		found := complete.At(v.Snapshot, f, v.offset(f, params.Position))
		if found.OnRequest && params.Context.TriggerKind > protocol.CompletionTriggerKindInvoked {
			found = complete.List{}
		}
		list := &protocol.CompletionList{IsIncomplete: found.Cut, Items: make([]protocol.CompletionItem, 0, len(found.Items))}
		replaced := v.span(f.Path, found.Span)
		for i, item := range found.Items {
			row := protocol.CompletionItem{
				Label: item.Label, Kind: completionKinds[item.Kind],
				FilterText: protocol.NewOptional(cmp.Or(item.Filter, item.Label)), SortText: protocol.NewOptional(fmt.Sprintf("%03d", i)),
				TextEdit: &protocol.TextEdit{Range: replaced, NewText: item.Text},
			}
			if item.Exact {
				row.Preselect.Set(true)
			}
			// Editors show Detail for the selected row at most, and nobody knows a record by its id alone.
			switch {
			case item.Kind != complete.Record || item.Detail == "":
				row.Detail.Set(item.Detail)
			case s.client.can("textDocument", "completion", "completionItem", "labelDetailsSupport"):
				row.LabelDetails = &protocol.CompletionItemLabelDetails{Detail: new(" " + item.Detail)}
			default:
				row.Label += " " + item.Detail
			}
			list.Items = append(list.Items, row)
		}
		return list, nil
	})
}
