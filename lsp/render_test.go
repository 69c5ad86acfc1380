package lsp_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// render shows a result that is about a file, a line for each item of a list.
func (e *editor) render(file string, raw json.RawMessage) string {
	items, isList := decode[any](raw).([]any)
	if !isList || len(items) == 0 {
		return e.inline(file, decode[any](raw)) + "\n"
	}
	var out strings.Builder
	for _, item := range items {
		out.WriteString(e.inline(file, item) + "\n")
	}
	return out.String()
}

// inline shows JSON with paths for URIs and the text for a range, so that it reads alike in every encoding.
func (e *editor) inline(file string, value any) string {
	var parts []string
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return e.withoutRoot(value)
	case []any:
		for _, item := range value {
			parts = append(parts, e.inline(file, item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case object:
		if uri, ok := value["uri"].(string); ok {
			file = e.path(uri)
		}
		if value["start"] != nil {
			return e.quote(file, decode[span](encode(value)))
		}
		if value["character"] != nil {
			p := decode[position](encode(value))
			return e.quote(file, span{p, p})
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			parts = append(parts, key+": "+e.inline(file, value[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return fmt.Sprint(value)
}

func (e *editor) quote(file string, s span) string {
	text := e.text(file)
	start, end := e.offset(text, s.Start), e.offset(text, s.End)
	switch {
	case s.Start.Line != s.End.Line:
		return fmt.Sprintf("lines %d-%d", s.Start.Line+1, s.End.Line+1)
	case start == end:
		return fmt.Sprintf("%d:%d", s.Start.Line+1, start-strings.LastIndexByte(text[:start], '\n'))
	}
	return fmt.Sprintf("%d:%q", s.Start.Line+1, text[start:end])
}

type textEdit struct {
	Range   span
	NewText string
}

func (e *editor) edited(file string, edits []textEdit) string {
	text := e.text(file)
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		start := e.offset(text, edit.Range.Start)
		if start < done {
			e.t.Fatalf("edits overlap or are out of order: %+v", edits)
		}
		out.WriteString(text[done:start] + edit.NewText)
		done = e.offset(text, edit.Range.End)
	}
	return out.String() + text[done:]
}

// diff shows the lines that edits would change.
func (e *editor) diff(file string, edits []textEdit) string {
	before := e.text(file)
	patch, err := udiff.ToUnified("", "", before, udiff.Lines(before, e.edited(file, edits)), 0)
	e.must(err)
	out := "edit " + file + "\n"
	for line := range strings.Lines(patch) {
		if !strings.HasPrefix(line, "--- ") && !strings.HasPrefix(line, "+++ ") && !strings.HasPrefix(line, "@@") {
			out += "  " + strings.ReplaceAll(line, " \n", "␠\n")
		}
	}
	return out
}

// renderEdit shows a workspace edit, and checks that it names the version of each open file.
func (e *editor) renderEdit(raw json.RawMessage) (out string) {
	type documentChange struct {
		Kind, URI, OldURI, NewURI string
		TextDocument              struct {
			URI     string
			Version int
		}
		Edits []textEdit
	}
	for _, change := range decode[struct{ DocumentChanges []documentChange }](raw).DocumentChanges {
		switch change.Kind {
		case "create":
			out += "create " + e.path(change.URI) + "\n"
		case "rename":
			out += "rename " + e.path(change.OldURI) + " to " + e.path(change.NewURI) + "\n"
		default:
			file := e.path(change.TextDocument.URI)
			if change.TextDocument.Version != e.versions[file] {
				e.t.Errorf("an edit is for version %d of %s, which is at %d", change.TextDocument.Version, file, e.versions[file])
			}
			out += e.diff(file, change.Edits)
		}
	}
	if out == "" {
		return "no change\n"
	}
	return out
}

// renderEffects shows what the server has asked the editor to do.
func (e *editor) renderEffects() (out string) {
	for _, m := range e.drain() {
		switch m.Method {
		case "workspace/applyEdit":
			out += e.renderEdit(decode[struct{ Edit json.RawMessage }](m.Params).Edit)
		case "window/showMessage":
			out += "message: " + decode[struct{ Message string }](m.Params).Message + "\n"
		case "window/showDocument":
			shown := decode[struct {
				URI       string
				Selection span
			}](m.Params)
			out += fmt.Sprintf("show %s:%d\n", e.path(shown.URI), shown.Selection.Start.Line+1)
		}
	}
	return out
}
