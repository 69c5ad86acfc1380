package lsp_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the goldens in testdata/lsp")

// TestMarkers runs the cases in testdata/lsp. Each is a workspace in which «name» marks a cursor
// and ␠ is a space, followed by steps. A step is a section called "> VERB TARGET ARGUMENT" that holds
// the expected answer, which must be the same in every kind of editor. No step changes the workspace.
func TestMarkers(t *testing.T) {
	t.Parallel()
	cases, err := filepath.Glob("../testdata/lsp/*.txtar")
	if err != nil || len(cases) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, name := range cases {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			t.Parallel()
			runMarkers(t, name)
		})
	}
}

type mark struct {
	file   string
	offset int
}

var markPattern = regexp.MustCompile(`«([\w-]+)»`)

func readWorkspace(archive *txtar.Archive) (files, map[string]mark) {
	disk, marks := files{}, map[string]mark{}
	for _, f := range archive.Files {
		if strings.HasPrefix(f.Name, "> ") {
			continue
		}
		text := strings.ReplaceAll(string(f.Data), "␠", " ")
		for at := markPattern.FindStringSubmatchIndex(text); at != nil; at = markPattern.FindStringSubmatchIndex(text) {
			marks[text[at[2]:at[3]]] = mark{f.Name, at[0]}
			text = text[:at[0]] + text[at[1]:]
		}
		disk[f.Name], marks[f.Name] = text, mark{file: f.Name}
	}
	return disk, marks
}

func runMarkers(t *testing.T, name string) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	disk, marks := readWorkspace(archive)
	editors := []*editor{edit(t, resolving, disk), edit(t, commanding, disk), edit(t, plain, disk)}
	for i, section := range archive.Files {
		line, isStep := strings.CutPrefix(section.Name, "> ")
		if !isStep {
			continue
		}
		var answers, routes []string
		for _, e := range editors {
			if !e.appliesEdits && strings.HasPrefix(line, "command ") {
				continue
			}
			s := step{editor: e}
			answers = append(answers, strings.ReplaceAll(s.run(line, marks), time.Now().Format(time.DateOnly), "TODAY"))
			if s.route != "" {
				routes = append(routes, e.name+" by "+s.route)
			}
			if last := answers[len(answers)-1]; last != answers[0] {
				t.Errorf("%s: the %s editor got\n%s\nand the first got\n%s", line, e.name, last, answers[0])
			}
		}
		got := answers[0]
		if routes != nil {
			got = strings.Join(routes, ", ") + "\n" + got
		}
		if *update {
			archive.Files[i].Data = []byte(got)
		} else if got != string(section.Data) {
			t.Errorf("%s: got\n%s\nwant\n%s", line, got, section.Data)
		}
	}
	if *update {
		editors[0].must(os.WriteFile(name, txtar.Format(archive), 0o644))
	}
}

type step struct {
	*editor
	mark
	route string // how a code action's edit arrived
}

func (s *step) run(line string, marks map[string]mark) string {
	verb, rest, _ := strings.Cut(line, " ")
	target, argument, _ := strings.Cut(rest, " ")
	switch verb {
	case "search":
		return s.show("workspace/symbol", object{"query": rest})
	case "move":
		return s.showEdit("workspace/willRenameFiles", object{"files": []object{{"oldUri": s.uri(target), "newUri": s.uri(argument)}}})
	case "command":
		result := s.show("workspace/executeCommand", object{"command": target, "arguments": []any{json.RawMessage(argument)}})
		return s.renderEffects() + strings.NewReplacer(" {address", "\n  {address", "{address", "\n  {address").Replace(result)
	}
	var known bool
	if s.mark, known = marks[target]; !known {
		s.t.Fatalf("%s: no cursor or file is called %q", line, target)
	}
	s.open(s.file)
	cursor := s.cursor(s.file, s.mark.offset)
	switch verb {
	case "definition", "documentHighlight", "prepareRename":
		return s.show("textDocument/"+verb, cursor)
	case "documentLink", "documentSymbol", "codeLens":
		return s.show("textDocument/"+verb, s.document(s.file))
	case "references":
		return s.show("textDocument/references", with(cursor, "context", object{"includeDeclaration": argument == "declared"}))
	case "inlayHint":
		text := s.text(s.file)
		return s.show("textDocument/inlayHint", with(s.document(s.file), "range", span{End: s.position(text, len(text))}))
	case "hover":
		return s.show("textDocument/hover", cursor)
	case "hierarchy":
		return s.hierarchy(cursor)
	case "completion":
		return s.completion(cursor)
	case "rename":
		return s.showEdit("textDocument/rename", with(cursor, "newName", argument))
	case "formatting":
		params := with(s.document(s.file), "options", object{"tabSize": 4, "insertSpaces": true})
		return s.diff(s.file, decode[[]textEdit](s.call("textDocument/formatting", params)))
	case "actions":
		return s.listActions(strings.Fields(argument))
	case "choose":
		return s.choose(argument)
	}
	s.t.Fatalf("%s: no such verb", line)
	return ""
}

func (f *failure) String() string { return fmt.Sprintf("error %d: %s\n", f.Code, f.Message) }

func (s *step) show(method string, params object) string {
	m := s.try(method, params)
	if m.Error != nil {
		return m.Error.String()
	}
	return s.render(s.file, m.Result)
}

func (s *step) showEdit(method string, params object) string {
	m := s.try(method, params)
	if m.Error != nil {
		return m.Error.String()
	}
	return s.renderEdit(m.Result) + s.renderEffects()
}

func (s *step) hierarchy(cursor object) string {
	items := s.call("textDocument/prepareTypeHierarchy", cursor)
	out := s.render(s.file, items)
	for _, item := range decode[[]object](items) {
		for _, direction := range []string{"supertypes", "subtypes"} {
			out += direction + ": " + s.show("typeHierarchy/"+direction, object{"item": item})
		}
	}
	return out
}

// completion shows each item that an editor's filter would keep, with the line as it would leave it.
func (s *step) completion(cursor object) (out string) {
	type item struct {
		Label, Detail, FilterText string
		LabelDetails              struct{ Detail string }
		TextEdit                  textEdit
	}
	for _, item := range decode[struct{ Items []item }](s.call("textDocument/completion", cursor)).Items {
		typed := s.text(s.file)[s.editor.offset(s.text(s.file), item.TextEdit.Range.Start):s.mark.offset]
		if isSubsequence(strings.ToLower(typed), strings.ToLower(item.FilterText)) {
			lines := strings.Split(s.edited(s.file, []textEdit{item.TextEdit}), "\n")
			out += fmt.Sprintf("%s (%s): %q\n", item.Label, item.Detail+strings.TrimPrefix(item.LabelDetails.Detail, " "), lines[item.TextEdit.Range.Start.Line])
		}
	}
	if out == "" {
		return "nothing\n"
	}
	return out
}

func isSubsequence(part, whole string) bool {
	for _, r := range part {
		var found bool
		if _, whole, found = strings.Cut(whole, string(r)); !found {
			return false
		}
	}
	return true
}

type codeAction struct {
	Title, Kind   string
	IsPreferred   bool
	Diagnostics   []diagnostic
	Edit, Command json.RawMessage
}

func (s *step) actions(only []string) []json.RawMessage {
	at := s.position(s.text(s.file), s.mark.offset)
	context := object{"diagnostics": []any{}}
	if len(only) > 0 {
		context["only"] = only
	}
	return decode[[]json.RawMessage](s.call("textDocument/codeAction", with(with(s.document(s.file), "range", span{at, at}), "context", context)))
}

func (s *step) listActions(only []string) (out string) {
	for _, raw := range s.actions(only) {
		action := decode[codeAction](raw)
		out += action.Kind + ": " + action.Title
		if action.IsPreferred {
			out += " (preferred)"
		}
		for _, d := range action.Diagnostics {
			out += fmt.Sprintf("\n  mends %s at %s", d.Code, s.quote(s.file, d.Range))
		}
		out += "\n"
	}
	if out == "" {
		return "nothing\n"
	}
	return out
}

// choose runs the code action whose title starts with some text, and shows its edit.
func (s *step) choose(title string) string {
	all := s.actions(nil)
	i := slices.IndexFunc(all, func(raw json.RawMessage) bool { return strings.HasPrefix(decode[codeAction](raw).Title, title) })
	if i < 0 {
		s.t.Errorf("the %s editor is offered no %q among\n%s", s.name, title, s.listActions(nil))
		return ""
	}
	defer s.drain()
	switch action := decode[codeAction](all[i]); {
	case action.Edit != nil:
		s.route = "edit"
		return s.renderEdit(action.Edit)
	case action.Command != nil:
		s.route = "command"
		s.call("workspace/executeCommand", action.Command)
		return s.renderEdit(decode[codeAction](s.next("workspace/applyEdit").Params).Edit)
	}
	s.route = "resolve"
	return s.renderEdit(decode[codeAction](s.call("codeAction/resolve", all[i])).Edit)
}
