package lsp_test

import (
	"strings"
	"testing"
)

func TestSearchFollowsTheBuffer(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	search := func() string {
		return string(e.call("workspace/executeCommand", command("declog.search", object{"query": "zebra"})))
	}
	e.open(questions)
	if got := search(); !strings.Contains(got, `"total":0`) {
		t.Errorf("before the edit: %s", got)
	}
	e.replace(questions, "Open", "Open, as zebras are")
	if got := search(); !strings.Contains(got, `"id":"Q-1"`) {
		t.Errorf("after the edit: %s", got)
	}
}

func TestWhyNamesWhatBindsAFile(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(files{"pump.go": "// As D-2 says.\n", "water/dawn.go": ""}))
	e.expectIn(string(e.execute("declog.why", object{"uri": e.uri("pump.go")}).Result), `"id":"D-2"`, `"untied":false`)
	e.expectIn(string(e.execute("declog.why", object{"uri": e.uri("water/dawn.go")}).Result), `"id":"D-1"`, "only a search hit", `"untied":true`)
	e.expectFailure(e.execute("declog.why", object{}), requestFailed)
}

func TestANewRecordMeetsThoseCloseToIt(t *testing.T) {
	t.Parallel()
	e := edit(t, resolving, smallLog(nil))
	e.call("workspace/executeCommand", newRecord("Never water at dawn"))
	_, note, _ := strings.Cut(e.renderEffects(), "message:")
	e.expectIn(note, "D-1")
}
