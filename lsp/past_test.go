package lsp_test

import (
	"os/exec"
	"testing"
)

func TestTheEditorKnowsThePast(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	const log = "# Decisions\n\n## D-1: Use Postgres\n- **Decision:** Store orders in Postgres.\n\n## Q-1: Which region?\n- **Context:** See D-1.\n"
	e := newEditor(t, resolving, files{"DECISIONS.md": log})
	e.git("init", "--initial-branch=main")
	e.git("config", "user.name", "Tester")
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
