package lsp_test

import "testing"

const register = "# Open questions\n\n| Question | Status |\n| --- | --- |\n| Which region? | Open |\n| Who is on call? | Open |\n| Which queue? | Resolved |\n"

func TestADoubtIsAnsweredByAQuickFix(t *testing.T) {
	t.Parallel()
	const file = "OPEN_QUESTIONS.md"
	for _, p := range []profile{resolving, commanding, plain} {
		e := edit(t, p, files{file: register}) // which has no log yet
		e.expect(file, "open-doubt")
		e.expectIn(string(e.execute("declog.records", object{}).Result), `"doubts":[{`)
		s := step{editor: e, mark: mark{file: file}}
		e.expectIn(s.choose("Yes"), "create .declog.yaml", "path: "+file)
		e.save(files{".declog.yaml": "not_records: [" + file + "]\n"})
		e.expect(file)
	}
}

func TestAConfiguredIDHasADefinition(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, files{
		".declog.yaml": "logs:\n  - {path: NOTES.md, form: item, kind: question, match: \"[{id}] {title} ({status})\"}\n",
		"NOTES.md":     "# Notes\n\n- [OQ-7] Which region? (open)\n",
		first:          adr("1. Poll", "\nResolves: OQ-7\n"),
	})
	e.expectIn(string(e.call("textDocument/definition", e.on(first, "OQ-7"))), "NOTES.md")
}
