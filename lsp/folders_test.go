package lsp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func under(dir string, disk files) files {
	moved := files{}
	for file, text := range disk {
		moved[dir+"/"+file] = text
	}
	return moved
}

func (e *editor) folders(dirs ...string) []object {
	list := []object{}
	for _, dir := range dirs {
		list = append(list, object{"uri": e.uri(dir), "name": dir})
	}
	return list
}

func (e *editor) changeFolders(added, removed []object) {
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": added, "removed": removed}})
}

func (e *editor) expectSymbols(query string, want int) {
	e.t.Helper()
	if got := decode[[]object](e.call("workspace/symbol", object{"query": query})); len(got) != want {
		e.t.Errorf("%q finds %v; want %d records", query, got, want)
	}
}

func TestWorkspaceFolders(t *testing.T) {
	t.Parallel()
	for name, repository := range map[string]files{"apart": nil, "in one repository": {".git/HEAD": ""}} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t, resolving, repository)
			for _, dir := range []string{"north", "south", "east"} {
				e.save(under(dir, smallLog(files{notes: linking("gone.md")})))
			}
			e.initialize(object{"workspaceFolders": e.folders("north", "south"), "rootUri": e.uri("east")})
			e.expect("north/"+notes, "broken-link")
			e.expect("south/"+notes, "broken-link")
			e.expect("east/" + notes)
			e.expectSymbols("D-1", 2)

			e.open("north/" + design)
			e.replace("north/"+design, "dawn", "dusk")
			e.changeFolders(e.folders("east"), e.folders("south"))
			e.expect("south/" + notes)
			e.expect("east/"+notes, "broken-link")
			e.expect("north/"+questions, "anchor-drift")
			e.expectHover("east/"+design, "D-1,", "Water at dawn")
			e.expectHover("north/"+design, "D-1,", "Water at dusk")
		})
	}
}

func TestNestedFoldersShareOneIndex(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, under("app", smallLog(nil)))
	e.save(files{"README.md": linking("app/" + design + "#d-1-water-at-dawn")})
	e.initialize(object{"workspaceFolders": e.folders("app", ".")})
	e.expectSymbols("D-1", 1)
	e.open("app/" + design)
	e.replace("app/"+design, "dawn", "dusk")
	e.expect("README.md", "anchor-drift")
}

func TestLoneFile(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, smallLog(files{notes: linking("gone.md")}))
	e.initialize(nil)
	e.open(questions)
	e.expectHover(questions, "[watering]", "Water at dawn")
	e.replace(questions, "at-dawn", "at-dusk")
	e.expect(questions, "anchor-drift")
	e.expect(notes) // only open files are diagnosed

	// An editor closes and reopens a file when its language changes.
	for range 20 {
		text := e.buffers[questions]
		e.close(questions)
		e.openWith(questions, text)
		e.expectHover(questions, "[watering]", "Water at dawn")
	}
	e.replace(questions, "heat", "cool")
	e.expect(questions, "anchor-drift")
	e.close(questions)
	e.expect(questions)
}

// Not parallel, since it changes the working directory.
func TestNoWorkspace(t *testing.T) {
	for name, root := range map[string]any{"null root": nil, "empty root": "", "remote root": "vscode-vfs://host/log"} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t, commanding, smallLog(files{notes: linking("gone.md")}))
			t.Chdir(e.root)
			e.initialize(object{"rootUri": root})
			for _, uri := range []string{"untitled:Untitled-1", "", "file://"} {
				document := object{"uri": uri, "languageId": "markdown", "version": 1, "text": "### D-1: Draft\nSee D-1.\n"}
				e.notify("textDocument/didOpen", object{"textDocument": document})
				e.notify("textDocument/didChange", object{"textDocument": object{"uri": uri, "version": 2}, "contentChanges": []object{{"text": "D-1"}}})
				if m := e.try("textDocument/hover", object{"textDocument": document, "position": position{}}); string(m.Result) != "null" {
					t.Errorf("hover in %q gives %s, %v", uri, m.Result, m.Error)
				}
				e.notify("textDocument/didClose", object{"textDocument": document})
			}
			e.expectSymbols("", 0)
		})
	}
}

func TestWindowsURIs(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, nil)
	e.initialize(object{"rootUri": "file:///E:/no-such-log"})
	open := func(uri, text string) {
		e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "markdown", "version": 1, "text": text}})
	}
	open("file:///e%3A/no-such-log/decisions/design.md", "### D-1: Water\n\n### D-2: Vent\n")
	open("file:///E:/no-such-log/README.md", "[D-1](decisions/design.md#d-1-water)\n")
	rename := e.call("textDocument/rename", object{
		"textDocument": object{"uri": "file:///E:/no-such-log/decisions/../decisions/design.md"}, "position": position{0, 10}, "newName": "Drip",
	})
	for _, want := range []string{`"file:///e%3A/no-such-log/README.md"`, `"file:///e%3A/no-such-log/decisions/design.md"`, `drip"`} {
		if !strings.Contains(string(rename), want) {
			t.Errorf("%s lacks %s", rename, want)
		}
	}
	e.expectSymbols("D-1", 1)
}

func TestWorkspaceWithNoLogIsLeftAlone(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, files{"README.md": linking("gone.md") + "\n\n"})
	e.initialize(object{"rootUri": e.uri("."), "initializationOptions": object{"status": true}})
	e.open("README.md")
	e.expectStatus(status{})
	if got := string(e.call("textDocument/formatting", with(e.document("README.md"), "options", object{}))); got != "null" {
		t.Errorf("formatting gives %s", got)
	}
	if slices.ContainsFunc(e.drain(), func(m message) bool { return m.Method == "textDocument/publishDiagnostics" }) {
		t.Error("the server published diagnostics")
	}
}

type status struct{ Logs, Records, Errors, Warnings, Infos int }

func (e *editor) expectStatus(want status) {
	e.t.Helper()
	e.await(func() error {
		for _, m := range slices.Backward(e.inbox) {
			if m.Method != "declog/status" {
				continue
			}
			if got := decode[status](m.Params); got != want {
				return fmt.Errorf("the status is %+v; want %+v", got, want)
			}
			return nil
		}
		return fmt.Errorf("there is no status; want %+v", want)
	})
}

func TestStatusSumsTheFolders(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, under("north", smallLog(files{notes: linking("gone.md")})))
	e.save(under("south", smallLog(files{notes: linking("gone.md") + "\n"})))
	e.initialize(object{"workspaceFolders": e.folders("north", "south"), "initializationOptions": object{"status": true}})
	e.expectStatus(status{Logs: 2, Records: 6, Errors: 2, Infos: 1})
	e.open("north/" + notes)
	e.replace("north/"+notes, "gone", "design")
	e.expectStatus(status{Logs: 2, Records: 6, Errors: 1, Infos: 1})
	e.changeFolders(e.folders(), e.folders("south"))
	e.expectStatus(status{Logs: 1, Records: 3})
}

func TestProgress(t *testing.T) {
	t.Parallel()
	e := newEditor(t, plain, smallLog(nil))
	e.initialize(object{"rootUri": e.uri("."), "capabilities": object{"window": object{"workDoneProgress": true}}})
	type progress struct {
		Token string
		Value struct{ Kind string }
	}
	token := decode[progress](e.next("window/workDoneProgress/create").Params).Token
	var kinds []string
	for !slices.Contains(kinds, "end") {
		p := decode[progress](e.next("$/progress").Params)
		if p.Token != token {
			t.Errorf("the token is %q; want %q", p.Token, token)
		}
		kinds = append(kinds, p.Value.Kind)
	}
	if kinds[0] != "begin" {
		t.Errorf("the progress was %q", kinds)
	}
}
