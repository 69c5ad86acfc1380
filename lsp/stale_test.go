package lsp_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

const (
	first  = "docs/adr/0001-poll.md"
	second = "docs/adr/0002-push.md"
)

func adr(heading, more string) string { return "# " + heading + "\n\n## Status\n\nAccepted\n" + more }

func twoRecords() files {
	return files{first: adr("1. Poll", "\nSee [this](0002-push.md).\n"), second: adr("2. Push", "\nSee [that](0001-poll.md), and ADR-0001.\n")}
}

func (e *editor) execute(name string, argument object) message {
	return e.try("workspace/executeCommand", command(name, argument))
}

func (e *editor) expectIn(got string, wanted ...string) {
	e.t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			e.t.Errorf("got\n%s\nwhich lacks %q", got, want)
		}
	}
}

// applyTexts makes the text edits of a workspace edit, in buffers.
func (e *editor) applyTexts(raw json.RawMessage) {
	type change struct {
		TextDocument struct{ URI string }
		Edits        []textEdit
	}
	for _, c := range decode[struct{ DocumentChanges []change }](raw).DocumentChanges {
		if file := e.path(c.TextDocument.URI); c.Edits != nil {
			e.open(file)
			e.splice(file, 0, len(e.buffers[file]), e.edited(file, c.Edits))
		}
	}
}

func (e *editor) willMove(from, to string) json.RawMessage {
	return e.call("workspace/willRenameFiles", object{"files": []object{{"oldUri": e.uri(from), "newUri": e.uri(to)}}})
}

func TestNewRecordSeesAFileThatNoEventAnnounced(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, twoRecords())
	e.expectSymbols("", 2)
	e.save(files{"docs/adr/0003-queue.md": adr("3. Queue", "")})
	e.call("workspace/executeCommand", newRecord("Queue"))
	e.expectIn(e.renderEffects(), "create docs/adr/0004-queue.md")
}

func TestNoFileIsOverwritten(t *testing.T) {
	t.Parallel()
	// Nothing watches a skipped folder, so its listing in the index is out of date.
	e := edit(t, resolving, files{first: adr("1. Poll", "\n[a](../../legacy/a.md) [this](0002-push.md)\n"), second: adr("2. Push", ""), "legacy/a.md": ""})
	e.open(first)
	e.expect(first)
	e.save(files{"legacy/b.md": "# Mine\n"})
	m := e.try("textDocument/rename", with(e.on(first, "0002-push"), "newName", "../../legacy/b.md"))
	if m.Error == nil || !strings.Contains(m.Error.Message, "already exists") {
		t.Errorf("got %s, %v", m.Result, m.Error)
	}
}

func TestNewNumberInAFileNameIsOffered(t *testing.T) {
	t.Parallel()
	for answer, renumbers := range map[string]bool{"Renumber": true, "Only Rename the File": false} {
		e := newEditor(t, resolving, twoRecords())
		e.leaveUnanswered("window/showMessageRequest")
		e.initialize(object{"rootUri": e.uri("."), "initializationOptions": object{"prompts": true}})
		id := e.request("workspace/willRenameFiles", object{"files": []object{{"oldUri": e.uri(first), "newUri": e.uri("docs/adr/0015-ask.md")}}})
		e.send(object{"id": e.next("window/showMessageRequest").ID, "result": object{"title": answer}})
		got := e.renderEdit(e.response(id).Result)
		e.expectIn(got, "(0015-ask.md)")
		if strings.Contains(got, "# 15. Poll") != renumbers || strings.Contains(got, "ADR-0015") != renumbers || strings.Contains(got, "rename ") {
			t.Errorf("%s gives\n%s", answer, got)
		}
	}
}

func TestRenameKeepsLinkTextTrue(t *testing.T) {
	t.Parallel()
	disk := twoRecords()
	disk["README.md"] = "[Poll](" + first + ")\n[ADR-0001: Poll](" + first + "#1-poll)\n[`0001-poll.md`](" + first + ")\n[Why we Poll](" + first + ")\n"
	disk["legacy/notes.md"] = "# Notes\n\n[it](../" + first + "#1-poll)\n"
	e := edit(t, resolving, disk)
	got := e.renderEdit(e.call("textDocument/rename", with(e.on(first, "Poll"), "newName", "1. Ask"))) + e.renderEffects()
	e.expectIn(got, "+[Ask](", "+[ADR-0001: Ask](", "legacy/notes.md:3")
	if strings.Contains(got, "Why we") {
		t.Errorf("prose was rewritten:\n%s", got)
	}
	e.expectIn(e.renderEdit(e.willMove(first, "docs/adr/0001-ask.md"))+e.renderEffects(), "+[`0001-ask.md`](", "legacy/notes.md:3")
}

func TestHeadingWithAnotherID(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(twoRecords()))
	rename := func(file, at, name string) message {
		return e.try("textDocument/rename", with(e.on(file, at), "newName", name))
	}
	e.expectIn(e.renderEdit(rename(design, "dawn", "D-80: Water at dawn").Result), "+### D-80: Water at dawn", "Unlike D-80", "#d-80-water-at-dawn")
	e.expectIn(e.renderEdit(rename(first, "Poll", "15. Poll").Result), "+# 15. Poll", "to docs/adr/0015-poll.md")
	for _, name := range []string{"D-2", "D-2: Water at dawn", "D-80: Drip"} {
		e.expectFailure(rename(design, "dawn", name), requestFailed)
	}
	for _, name := range []string{"2", "2. Poll", "15. Ask"} {
		e.expectFailure(rename(first, "Poll", name), requestFailed)
	}
}

func TestAddressesSurviveEdits(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(design)
	type records struct {
		Logs []struct{ Records []struct{ Address string } }
	}
	address := decode[records](e.execute("declog.records", object{}).Result).Logs[0].Records[1].Address
	action := decode[codeAction](e.action(design, "D-2", "Supersede")).Command
	e.splice(design, 0, 0, "\n\n\n") // D-1 is now where D-2 was
	for _, run := range []any{command("declog.new", object{"title": "Fans", "supersedes": address}), action, command("declog.new", object{"title": "Fans", "supersedes": design + ":9"})} {
		e.call("workspace/executeCommand", run)
		e.expectIn(e.renderEffects(), "**Supersedes:** [D-2]")
	}
}

func TestUnmodifiedBufferFollowsItsFile(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, twoRecords())
	e.open(first)
	e.expect(first)
	e.must(os.Rename(e.abs(first), e.abs("docs/adr/0001-ask.md")))
	e.report(changed, first, "docs/adr/0001-ask.md")
	e.expect(second, "broken-link")
	e.expectSymbols("ADR-0001", 1)

	// A buffer that its editor has not reloaded is not edited.
	e.save(files{first: adr("1. Poll twice", "")})
	e.must(os.Remove(e.abs("docs/adr/0001-ask.md")))
	e.report(changed, first, "docs/adr/0001-ask.md")
	e.expect(second)
	e.expectSymbols("twice", 1)
	if m := e.execute("declog.new", object{"title": "Ask", "supersedes": first}); m.Error == nil || !strings.Contains(m.Error.Message, "reload") {
		t.Errorf("got %s, %v", m.Result, m.Error)
	}

	e.action(first, "Poll", first+" changed on disk")

	// What the user types counts again.
	e.replace(first, "Poll", "Poll thrice")
	e.expectSymbols("thrice", 1)
}

func TestStaleBufferOutlivesAChangeOfFolders(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, twoRecords())
	e.open(first)
	e.expect(first)
	e.must(os.Remove(e.abs(first)))
	e.expect(second, "broken-link", "unknown-record")
	e.changeFolders(e.folders("docs"), e.folders())
	e.expectSymbols("", 1)
}

func TestTypingDuringASaveIsNotLost(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, twoRecords())
	e.open(first)
	e.replace(first, "Poll", "Poll twice")
	e.save(files{first: e.buffers[first]})
	e.replace(first, "twice", "thrice")
	e.expect(first)
	e.notify("textDocument/didSave", e.document(first))
	e.expectSymbols("thrice", 1)
}

func TestEmptyFileIsNoRecord(t *testing.T) {
	t.Parallel()
	disk := twoRecords()
	disk["docs/adr/0003-unsaved.md"] = ""
	edit(t, resolving, disk).expectSymbols("", 2)
}

func TestExactIDComesFirst(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(files{questions: "### Q-2: Heat?\n- **Status:** Withdrawn\n\n### Q-29: Cool?\n- **Status:** Open\n"}))
	e.open(design)
	e.replace(design, "by hand.\n", "by hand.\n- **Resolves:** Q-2")
	type item struct {
		Label        string
		LabelDetails struct{ Detail string }
		Preselect    bool
	}
	list := decode[struct {
		IsIncomplete bool
		Items        []item
	}](e.call("textDocument/completion", e.cursor(design, len(e.buffers[design]))))
	if got := list.Items; !list.IsIncomplete || len(got) != 2 || got[0].Label != "Q-2" || !got[0].Preselect || got[1].LabelDetails.Detail != " Cool?" {
		t.Errorf("got %+v", list)
	}
}

func TestAnIDInProseIsCompletedOnlyOnRequest(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(design)
	e.replace(design, "by hand.\n", "by hand.\n\nThis follows D-1")
	for trigger, want := range map[int]int{1: 1, 3: 0} { // by hand, and by typing on
		params := with(e.cursor(design, len(e.buffers[design])), "context", object{"triggerKind": trigger})
		if got := decode[struct{ Items []any }](e.call("textDocument/completion", params)).Items; len(got) != want {
			t.Errorf("trigger %d gives %v", trigger, got)
		}
	}
}

func TestSaveFixesOnlyInPlace(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(files{design: "### D-2: Vent\n- **Resolves:** Q-1\n\n### D-1: Water at dawn\n- **Decision:** Early.\n\n\n"}))
	e.open(design)
	e.expect(design, "record-sort", "missing-q-backlink", "eof-normalization")
	onSave := func() (out string) {
		context := object{"diagnostics": []any{}, "only": []string{"source.fixAll"}, "triggerKind": 2}
		for _, action := range decode[[]codeAction](e.call("textDocument/codeAction", with(with(e.document(design), "range", span{}), "context", context))) {
			out += e.renderEdit(action.Edit)
		}
		return out
	}
	if got, want := onSave(), "edit "+design+"\n  -\n  -\n"; got != want {
		t.Errorf("got %q; want %q", got, want)
	}
	e.applyTexts(e.call("textDocument/rename", with(e.on(design, "dawn"), "newName", "Drip")))
	if got := onSave(); got != "" {
		t.Errorf("the save that follows a rename changes more:\n%s", got)
	}
	e.notify("textDocument/didSave", e.document(design))
	e.expectIn(onSave(), "edit "+design)

	e.applyTexts(e.call("textDocument/rename", with(e.on(design, "Drip"), "newName", "Soak")))
	e.splice(design, len(e.buffers[design])-1, len(e.buffers[design]), "")
	e.expectIn(onSave(), "edit "+design)
}

func TestCommandsKeepToTheChosenFolder(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, under("north", smallLog(nil)))
	e.save(under("south", twoRecords()))
	e.save(files{".git/HEAD": "", "east/README.md": ""})
	e.initialize(object{"workspaceFolders": e.folders("north", "south", "east")})
	for dir, want := range map[string]string{"north": "edit north/" + design, "south": "create south/docs/adr/0003-", "east": "create east/docs/decisions/0001-"} {
		e.execute("declog.new", object{"uri": e.uri(dir), "title": "Shade"})
		e.expectIn(e.renderEffects(), want)
	}
	if nodes := decode[struct{ Nodes []any }](e.execute("declog.graph", object{"uri": e.uri("south")}).Result).Nodes; len(nodes) != 2 {
		t.Errorf("the graph has %v", nodes)
	}
	e.expectIn(string(e.execute("declog.review", object{"uri": e.uri("south")}).Result), "2 records")
}

func TestSupersedeIsOfferedWhereItWorks(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, files{
		first: adr("1. Poll", ""), second: adr("2. Push", "\nSupersedes ADR-0001\n"),
		"docs/adr/0003-queue.md": "# 3. Queue\n\n## Status\n\nWobbly\n",
	})
	type record struct {
		Address      string
		CanSupersede bool
	}
	for i, r := range decode[struct{ Logs []struct{ Records []record } }](e.execute("declog.records", object{}).Result).Logs[0].Records {
		if m := e.execute("declog.new", object{"title": "Next", "supersedes": r.Address}); r.CanSupersede != (i > 0) || r.CanSupersede != (m.Error == nil) {
			t.Errorf("%+v: %v", r, m.Error)
		}
	}
}

func TestRefreshFollowsAnotherFile(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, smallLog(nil))
	supported := object{"refreshSupport": true}
	e.initialize(object{"rootUri": e.uri("."), "capabilities": object{"workspace": object{"codeLens": supported, "inlayHint": supported}}})
	e.expectSymbols("", 3)
	e.open(design)
	e.open(questions)
	e.replace(questions, "heat", "cool")
	e.next("workspace/codeLens/refresh")
	e.next("workspace/inlayHint/refresh")
}

func TestClientGetsOnlyWhatItAnnounced(t *testing.T) {
	t.Parallel()
	e := newEditor(t, profile{}, smallLog(twoRecords()))
	capabilities := e.initialize(object{"rootUri": e.uri("."), "capabilities": object{
		"workspace": object{"applyEdit": true, "workspaceEdit": object{"documentChanges": true, "resourceOperations": []string{"create"}}},
	}})
	if capabilities["renameProvider"] != true || capabilities["codeActionProvider"] != true {
		t.Errorf("the capabilities are %v", capabilities)
	}
	e.expectFailure(e.try("textDocument/rename", with(e.on(first, "0002-push"), "newName", "push.md")), requestFailed)
	e.expectIn(string(e.call("textDocument/hover", e.on(design, "D-1,"))), `"plaintext"`, `"D-1: Water at dawn\n`)

	e.open(design)
	e.replace(design, "dawn", "dusk")
	fix := e.action(questions, "#d-1", "Link to")
	if decode[object](fix)["command"] != "declog.apply" {
		t.Fatalf("%s is not a command", fix)
	}
	e.call("workspace/executeCommand", fix)
	e.expectIn(e.renderEffects(), "#d-1-water-at-dusk")

	e = edit(t, plain, smallLog(nil))
	e.expectFailure(e.execute("declog.new", object{"title": "Shade"}), requestFailed)
	if got := e.renderEffects(); got != "" {
		t.Errorf("an editor with no applyEdit was sent\n%s", got)
	}
}
