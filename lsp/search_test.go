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
