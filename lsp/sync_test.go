package lsp_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

const (
	design    = "decisions/design.md"
	questions = "decisions/questions.md"
)

// smallLog returns a log with no findings, and more files.
func smallLog(more files) files {
	disk := files{
		design:    "# Decisions\n\n### D-1: Water at dawn\n- **Decision:** Valves open early.\n\n### D-2: Vent at noon\n- **Decision:** Unlike D-1, by hand.\n",
		questions: "# Questions\n\n### Q-1: Do we heat?\n- **Status:** Open\n- **Question:** See [watering](design.md#d-1-water-at-dawn).\n",
	}
	maps.Copy(disk, more)
	return disk
}

// linking returns a file of the small log that has one link.
func linking(destination string) string { return "# Notes\n\nSee [this](" + destination + ").\n" }

const notes = "decisions/notes.md"

// largeLog returns a log with one record a file, in which each cites and links to the next.
func largeLog(size int) files {
	disk := files{}
	for n := 1; n <= size; n++ {
		next := n%size + 1
		disk[recordPath(n)] = fmt.Sprintf("# %d. Choice\n\n## Status\n\nAccepted\n\n## Decision\n\nAs ADR-%04d [says](%04[2]d-choice.md#decision).\n", n, next)
	}
	return disk
}

func recordPath(n int) string { return fmt.Sprintf("docs/adr/%04d-choice.md", n) }

func TestPositionEncodings(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		offered []string
		chosen  string
		start   int
	}{
		{nil, "utf-16", 8},
		{[]string{"utf-8", "utf-16"}, "utf-8", 12},
		{[]string{"ebcdic", "utf-32", "utf-8"}, "utf-32", 7},
	} {
		t.Run(test.chosen, func(t *testing.T) {
			e := newEditor(t, profile{encoding: test.chosen}, smallLog(files{notes: "\ufeff😀字 [x](gone.md)\r\n"}))
			capabilities := e.initialize(object{"rootUri": e.uri("."), "capabilities": object{"general": object{"positionEncodings": test.offered}}})
			if got := capabilities["positionEncoding"]; got != test.chosen {
				t.Errorf("the server chose %v", got)
			}
			want := span{position{0, test.start}, position{0, test.start + len("gone.md")}}
			if got := e.expect(notes, "broken-link")[0]; got.Range != want || got.Source != "declog" || got.Severity != 1 {
				t.Errorf("got %+v; want an error at %+v", got, want)
			}
			e.open(notes)
			e.replace(notes, "gone", "design")
			e.expect(notes)
		})
	}
}

func TestChangesApplyInOrder(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(design)
	title := strings.Repeat("a😀字bc", 100)
	at := e.find(design, "Water")
	for _, r := range title {
		e.splice(design, at, at, string(r))
		at += len(string(r))
	}
	e.expectHover(design, "D-1,", title+"Water at dawn")

	// Each change of one notification applies to what the one before left.
	e.buffers[design] = "### D-1: Drip\r\nAs D-1 says.\r\n"
	e.change(design, object{"text": "### D-1: Flood\r\n"},
		object{"range": span{position{1, 0}, position{1, 0}}, "text": "As D-1 says.\r\n"},
		object{"range": span{position{0, 9}, position{0, 14}}, "text": "Drip"})
	e.expectHover(design, "D-1 says", "D-1: Drip**")
}

func TestRequestSeesTheVersionItWasMadeOf(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(design)
	var ids []int
	title := "dawn"
	for n := range 50 {
		next := fmt.Sprintf("hour %d!", n)
		e.replace(design, title, next)
		ids, title = append(ids, e.request("textDocument/hover", e.on(design, "D-1,"))), next
	}
	for n, id := range ids {
		if got := string(e.response(id).Result); !strings.Contains(got, fmt.Sprintf("hour %d!", n)) {
			t.Errorf("hover %d is %s", n, got)
		}
	}
}

func TestUnsavedHeadingReachesClosedFiles(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(design)
	e.replace(design, "at dawn", "at dusk")
	related := e.expect(questions, "anchor-drift")[0].RelatedInformation
	if len(related) != 1 || e.path(related[0].Location.URI) != design || related[0].Location.Range.Start.Line != 2 {
		t.Errorf("the related locations are %+v; want the heading", related)
	}
	e.close(design)
	e.expect(questions)
}

func TestBufferWithNoFile(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(files{notes: linking("draft.md#plan")}))
	e.expect(notes, "broken-link")
	e.openWith("decisions/draft.md", "# Plan\n\nSee [this](lost.md).\n")
	e.expect(notes)
	e.expect("decisions/draft.md", "broken-link")
	e.close("decisions/draft.md")
	e.expect(notes, "broken-link")
	e.expect("decisions/draft.md")
}

func TestStaleVersionIsIgnored(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(design)
	e.replace(design, "dawn", "dusk")
	for _, version := range []int{1, 2} {
		e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri(design), "version": version}, "contentChanges": []object{{"text": ""}}})
	}
	e.expectHover(design, "D-1,", "Water at dusk")
}

func TestPositionsOutOfRange(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(design)
	insert := func(line, character any, text string) object {
		at := object{"line": line, "character": character}
		return object{"range": object{"start": at, "end": at}, "text": text}
	}
	e.change(design, insert(2, 1<<40, " daily"), insert(9999, 0, "\n### D-3: Shade\n"), insert(-1, -1, "#"))
	e.expectHover(design, "D-1,", "Water at dawn daily")
	if got := string(e.call("workspace/symbol", object{"query": "Shade"})); !strings.Contains(got, "D-3") {
		t.Errorf("the text past the end was lost: %s", got)
	}

	beyond := position{9999, 9999}
	for _, method := range []string{"hover", "definition", "references", "documentHighlight", "completion", "prepareRename", "rename", "prepareTypeHierarchy", "codeAction", "inlayHint"} {
		params := with(with(with(e.document(design), "position", beyond), "range", span{beyond, position{}}), "newName", "x")
		if m := e.try("textDocument/"+method, with(params, "context", object{"diagnostics": []any{}})); m.Error != nil {
			t.Errorf("%s: %v", method, m.Error)
		}
	}
	// A column past the end of a line means that end.
	if got := string(e.call("textDocument/hover", with(e.document(design), "position", position{2, 9999}))); !strings.Contains(got, "D-1") {
		t.Errorf("hover past the end of a heading is %s", got)
	}
}

func TestOfferOfPullDiagnosticsIsDeclined(t *testing.T) {
	t.Parallel()
	e := newEditor(t, plain, smallLog(files{notes: linking("gone.md")}))
	capabilities := e.initialize(object{"rootUri": e.uri("."), "capabilities": object{"textDocument": object{"diagnostic": object{"dynamicRegistration": true}}}})
	e.open(notes)
	e.expect(notes, "broken-link")
	if capabilities["diagnosticProvider"] != nil || slices.ContainsFunc(e.drain(), func(m message) bool { return m.Method == "client/registerCapability" }) {
		t.Error("the server both pushes and offers to be pulled from, so each finding would show twice")
	}
}

func TestHalfBuiltIndexCallsNothingMissing(t *testing.T) {
	t.Parallel()
	const size = 1500
	e := edit(t, resolving, largeLog(size))
	file := recordPath(1)
	e.openWith(file, e.text(file)+fmt.Sprintf("\nSupersedes ADR-%d? See [one](%[1]d-choice.md#status), [two](0900-choice.md) and [a lost page](lost.md).\n", size))
	definition := e.request("textDocument/definition", e.on(file, fmt.Sprint("ADR-", size)))
	if got := string(e.response(definition).Result); !strings.Contains(got, recordPath(size)) {
		t.Errorf("the definition is %s", got)
	}
	e.replace(file, "Choice", "First choice")
	e.expect(file, "broken-link")
	for _, m := range e.drain() {
		if m.Method != "textDocument/publishDiagnostics" {
			continue
		}
		for _, d := range decode[publication](m.Params).Diagnostics {
			if !strings.Contains(d.Message, "lost.md") {
				t.Errorf("a false finding was shown: %+v", d)
			}
		}
	}
}

func TestSlowParseBlocksNoOtherRequest(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(design)
	e.open(questions)
	e.expect(design)
	padding := strings.Repeat("\nSome *more* text, `code` and _emphasis_.\n", 20_000)
	// An answer with the old title was given during the parse. A busy machine may miss that moment.
	for attempt := range 5 {
		title := fmt.Sprint("Attempt ", attempt)
		e.buffers[design] = "### D-1: " + title + "\n" + padding
		e.change(design, object{"text": e.buffers[design]})
		during := e.hover(questions, "[watering]")
		e.expectHover(design, "D-1", title)
		if !strings.Contains(during, title) {
			return
		}
	}
	t.Error("each request about another file waited for the parse")
}

func TestSlowReadFromDiskBlocksNoOtherRequest(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.open(questions)
	padding := strings.Repeat("\nSome *more* text, `code` and _emphasis_.\n", 20_000)
	for attempt := range 5 {
		title := fmt.Sprint("Attempt ", attempt)
		e.save(files{design: "### D-1: " + title + "\n" + padding})
		e.report(changed, design)
		if during := e.hover(questions, "[watering]"); !strings.Contains(during, title) {
			return
		}
	}
	t.Error("each request about another file waited for the read")
}
