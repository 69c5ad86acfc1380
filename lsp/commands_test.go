package lsp_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

func command(name string, argument object) object {
	return object{"command": name, "arguments": []object{argument}}
}

func newRecord(title string) object { return command("declog.new", object{"title": title}) }

// action returns the code action on some text whose title has a prefix.
func (e *editor) action(file, sought, title string) json.RawMessage {
	e.t.Helper()
	s := step{editor: e, mark: mark{file, e.find(file, sought)}}
	for _, raw := range s.actions(nil) {
		if strings.HasPrefix(decode[codeAction](raw).Title, title) {
			return raw
		}
	}
	e.t.Fatalf("no %q among\n%s", title, s.listActions(nil))
	return nil
}

func TestPromptIsAnswered(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	offered := decode[struct{ Command struct{ Arguments []object } }](e.action(questions, "Q-1", "Answer")).Command.Arguments[0]
	if offered["prompt"] == nil {
		t.Errorf("%v has no prompt", offered)
	}
	e.call("workspace/executeCommand", command("declog.apply", with(offered, "answer", " Heat with compost ")))
	if got := e.renderEffects(); !strings.Contains(got, "+### D-3: Heat with compost\n") {
		t.Errorf("the effects are\n%s", got)
	}
}

func TestActionThatNoLongerApplies(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(questions)
	action := e.action(questions, "Q-1", "Withdraw")
	e.replace(questions, "Open", "Withdrawn")
	e.expectFailure(e.try("codeAction/resolve", action), contentModified)
}

func TestRefusedEditFailsTheCommand(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.leaveUnanswered("workspace/applyEdit")
	id := e.request("workspace/executeCommand", newRecord("Shade"))
	e.send(object{"id": e.next("workspace/applyEdit").ID, "result": object{"applied": false, "failureReason": "read-only"}})
	if m := e.response(id); m.Error == nil || !strings.Contains(m.Error.Message, "read-only") {
		t.Errorf("got %s, %v", m.Result, m.Error)
	}
}

func TestCommandNeedsOneWorkspace(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, under("north", smallLog(nil)))
	e.save(under("south", smallLog(nil)))
	e.initialize(object{"workspaceFolders": e.folders("north", "south")})
	e.expectFailure(e.try("workspace/executeCommand", newRecord("Shade")), requestFailed)
	if got := string(e.call("workspace/executeCommand", command("declog.new", object{"uri": e.uri("south"), "title": "Shade"}))); !strings.Contains(got, "south/"+design) {
		t.Errorf("got %s", got)
	}
	e.changeFolders(e.folders(), e.folders("south"))
	e.expectFailure(e.try("workspace/executeCommand", command("declog.new", object{"uri": e.uri("south"), "title": "Shade"})), requestFailed)
}

func TestReviewReport(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(design)
	e.replace(design, "dawn", "dusk")
	if got := decode[string](e.call("workspace/executeCommand", command("declog.review", object{}))); !strings.HasPrefix(got, "# ") || !strings.Contains(got, "anchor-drift") {
		t.Errorf("the report is\n%s", got)
	}
}

func TestClientWithNoCapabilities(t *testing.T) {
	t.Parallel()
	e := newEditor(t, profile{}, smallLog(nil))
	e.initialize(object{"rootPath": e.root, "capabilities": object{}})
	changes := decode[struct{ Changes map[string][]textEdit }](e.call("textDocument/rename", with(e.on(design, "dawn"), "newName", "Drip"))).Changes
	if len(changes) != 2 {
		t.Errorf("a rename changes %v; want two files", changes)
	}
	e.expectFailure(e.try("textDocument/rename", with(e.on(questions, "design.md"), "newName", "plan.md")), requestFailed)
	if symbols := decode[[]object](e.call("textDocument/documentSymbol", e.document(design))); len(symbols) != 2 || symbols[0]["location"] == nil {
		t.Errorf("the symbols are %v; want a flat list", symbols)
	}
}

func TestNoEditThroughALinkOutOfTheRoot(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, smallLog(nil))
	if err := os.Symlink(t.TempDir(), e.abs("outside")); err != nil {
		t.Skip(err)
	}
	e.initialize(object{"rootUri": e.uri(".")})
	e.expectFailure(e.try("textDocument/rename", with(e.on(questions, "design.md"), "newName", "../outside/design.md")), requestFailed)
}

func TestMarkdownFeaturesStayOutOfSourceFiles(t *testing.T) {
	t.Parallel()
	e := newEditor(t, plain, smallLog(nil))
	capabilities := e.initialize(object{
		"rootUri": e.uri("."), "initializationOptions": object{"sourceFiles": true},
		"capabilities": object{"textDocument": object{"formatting": object{"dynamicRegistration": true}}},
	})
	if capabilities["documentFormattingProvider"] != nil || capabilities["renameProvider"] == nil {
		t.Errorf("the capabilities are %v; want all but formatting", capabilities)
	}
	type registration struct {
		Method          string
		RegisterOptions struct{ DocumentSelector []struct{ Language string } }
	}
	registrations := decode[struct{ Registrations []registration }](e.next("client/registerCapability").Params).Registrations
	if !slices.ContainsFunc(registrations, func(r registration) bool {
		return r.Method == "textDocument/formatting" && r.RegisterOptions.DocumentSelector[0].Language == "markdown"
	}) {
		t.Errorf("the registrations are %+v", registrations)
	}
}
