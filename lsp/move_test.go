package lsp_test

import (
	"strings"
	"testing"
)

func TestOwnMoveIsFollowedOnce(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"old/0001-poll.md", "0015-poll.md"} {
		e := edit(t, resolving, twoRecords())
		e.applyTexts(e.call("textDocument/rename", with(e.on(second, "0001-poll"), "newName", name)))
		if got := string(e.willMove(first, "docs/adr/"+name)) + e.renderEffects(); got != "null" {
			t.Errorf("the move to %s is followed again: %s", name, got)
		}
		// The editor saves, and the user undoes the rename and then moves the file by hand.
		e.save(e.buffers)
		for file, text := range twoRecords() {
			e.open(file)
			e.notify("textDocument/didSave", e.document(file))
			e.splice(file, 0, len(e.buffers[file]), text)
		}
		e.expectIn(e.renderEdit(e.willMove(first, "docs/adr/"+name)), "[that]("+name+")")
	}
}

func TestAMoveOutOfTheLogSaysSoFirst(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, twoRecords())
	e.leaveUnanswered("window/showMessageRequest")
	e.initialize(object{"rootUri": e.uri("."), "initializationOptions": object{"prompts": true}})
	for _, name := range []string{"../../0001-poll.md", "legacy/", "nnnn-poll.md"} {
		for answer, moves := range map[string]bool{"Move": true, "Leave It": false} {
			id := e.request("textDocument/rename", with(e.on(second, "0001-poll"), "newName", name))
			question := e.next("window/showMessageRequest")
			e.expectIn(string(question.Params), "ADR-0001 will no longer be in the log docs/adr")
			e.send(object{"id": question.ID, "result": object{"title": answer}})
			if got := string(e.response(id).Result); strings.Contains(got, `"rename"`) != moves {
				t.Errorf("%s, %s: %s", name, answer, got)
			}
		}
	}
	for to, warning := range map[string]string{"docs/adr/0001-poll.txt": "no longer be in the log", "docs/adr/0002-poll.md": "number 2 is taken"} {
		e.willMove(first, to)
		e.expectIn(e.renderEffects(), warning)
	}
	if e.willMove("docs/adr", "decisions"); e.renderEffects() != "" {
		t.Error("a log that moves as a whole gets a warning")
	}
	e.expectSymbols("", 2)

	e = edit(t, resolving, twoRecords()) // which cannot ask
	e.expectFailure(e.try("textDocument/rename", with(e.on(second, "0001-poll"), "newName", "../../")), requestFailed)
}

func TestAMoveKeepsTheEndingOfARoute(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ link, to, want string }{
		{"0002-push.html", "docs/adr/old/0001-poll.md", "../0002-push.html"},
		{"../0002-push/", "docs/0001-poll.md", "../adr/0002-push/"},
	} {
		e := edit(t, resolving, files{".eleventy.js": "", first: adr("1. Poll", "\n[a]("+test.link+")\n"), second: adr("2. Push", "")})
		got := e.willMove(first, test.to)
		e.expectIn(e.renderEdit(got), "+[a]("+test.want+")")
		e.applyTexts(got)
		if again := string(e.willMove(first, test.to)); again != "null" {
			t.Errorf("the move is followed again: %s", again)
		}
	}
}
