package lsp_test

import (
	"os"
	"strings"
	"testing"
)

func TestTheEditorKnowsThePast(t *testing.T) {
	t.Parallel()
	const log = "# Decisions\n\n## D-1: Use Postgres\n- **Decision:** Store orders in Postgres.\n\n## Q-1: Which region?\n- **Context:** See D-1.\n"
	e := newEditor(t, resolving, files{"DECISIONS.md": log})
	e.git("init", "--initial-branch=main")
	e.git("add", "--all")
	e.git("commit", "--date=2020-01-05T12:00:00Z", "-m", "Start the log")
	e.initialize(object{"rootUri": e.uri(".")})
	e.open("DECISIONS.md")
	e.expect("DECISIONS.md", "stale-open-q")

	e.replace("DECISIONS.md", "in Postgres", "in MySQL") // and not saved
	e.expectIn(string(e.execute("declog.diff", object{}).Result), "**rewritten**")
	onReference := object{"uri": e.uri("DECISIONS.md"), "position": e.position(e.text("DECISIONS.md"), e.find("DECISIONS.md", "D-1."))}
	e.expectIn(string(e.execute("declog.history", onReference).Result), "History of D-1 Use Postgres")
	e.expectIn(string(e.execute("declog.history", object{"record": "Q-1"}).Result), "2020-01-05 Start the log")
	if e.execute("declog.history", object{"uri": e.uri("DECISIONS.md")}).Error == nil {
		t.Error("there is a history of no record")
	}
}

func TestRenamedQuestionsKeepTheirAge(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, files{"decisions/open.md": "# Questions\n\n## Q-1: Which region?\n- **Context:** We need one.\n"})
	e.git("init")
	e.git("add", "--all")
	e.git("commit", "--date=2020-01-05T12:00:00Z", "-m", "Start the log")
	e.initialize(object{"rootUri": e.uri(".")})
	e.expect("decisions/open.md", "stale-open-q")
	e.must(os.Rename(e.abs("decisions/open.md"), e.abs("decisions/questions.md")))
	e.expect("decisions/questions.md", "stale-open-q")
}

func TestChangesKeepToTheChosenFolder(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, under("north", twoRecords()))
	e.save(under("south", twoRecords()))
	e.git("init", "--initial-branch=main")
	e.commit("Start")
	e.save(files{"north/docs/adr/0003-heat.md": adr("3. Heat", ""), "south/docs/adr/0003-shade.md": adr("3. Shade", "")})
	e.initialize(object{"workspaceFolders": e.folders("north", "south")})
	if got := string(e.execute("declog.diff", object{"uri": e.uri("south")}).Result); !strings.Contains(got, "Shade") || strings.Contains(got, "Heat") {
		t.Errorf("got %s", got)
	}
}

func TestChangesHaveADraftWithNoNumber(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, twoRecords())
	e.git("init", "--initial-branch=main")
	e.commit("Start")
	e.save(files{"docs/adr/nnnn-queue.md": adr("NNNN. Use a queue", ""), "docs/adr/nnnn-template.md": adr("NNNN. Title", "")})
	e.initialize(object{"rootUri": e.uri(".")})
	got := string(e.execute("declog.diff", object{}).Result)
	if !strings.Contains(got, "Use a queue: added") || strings.Contains(got, "Title") || strings.Contains(got, "No record changes") {
		t.Errorf("got %s", got)
	}
}
