package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/txtar"
)

const mcpWorkspace = `
-- docs/adr/0001-store-in-files.md --
# 1. Store in files

Status: superseded by [ADR-0002](0002-store-in-sqlite.md)

## Decision

One file an order.
-- docs/adr/0002-store-in-sqlite.md --
# 2. Store in SQLite

Status: accepted

Supersedes: [ADR-0001](0001-store-in-files.md)

## Decision

Orders go through store/db.go, for its transactions. See [the context](0001-store-in-files.md#decison) and [the plan](plan.md).
-- docs/plans.md --
The Pro plan costs $49 per month.
-- store/db.go --
package store // as ADR-0001 says
`

// An assistant is an MCP client of the built binary, in a workspace of its own.
type assistant struct {
	*testing.T
	session *mcp.ClientSession
	root    string
}

type arguments = map[string]any

func connectAssistant(t *testing.T, binary string, flags ...string) assistant {
	a := assistant{T: t, root: t.TempDir()}
	if err := txtar.Write(txtar.Parse([]byte(mcpWorkspace)), a.root); err != nil {
		t.Fatal(err)
	}
	transport := &mcp.CommandTransport{Command: exec.Command(binary, append([]string{"mcp", a.root}, flags...)...)}
	var err error
	if a.session, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := a.session.Close(); err != nil {
			t.Errorf("the server did not leave cleanly: %v", err)
		}
	})
	return a
}

// call returns a tool's structured result as JSON, or its error after "error: ".
func (a assistant) call(tool string, args arguments) string {
	a.Helper()
	result, err := a.session.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return "error: " + err.Error()
	} else if result.IsError {
		return "error: " + result.Content[0].(*mcp.TextContent).Text
	}
	data, err := json.Marshal(result.StructuredContent)
	if err != nil {
		a.Fatal(err)
	}
	return string(data)
}

// expect checks that a result has each of some texts.
func (a assistant) expect(tool string, args arguments, wants ...string) {
	a.Helper()
	got := a.call(tool, args)
	for _, want := range wants {
		if !strings.Contains(got, want) {
			a.Errorf("%s %v lacks %s:\n%.2000s", tool, args, want, got)
		}
	}
}

func (a assistant) tools() (reading, writing []string) {
	for tool, err := range a.session.Tools(a.Context(), nil) {
		if err != nil || tool.OutputSchema == nil {
			a.Fatalf("%v has no output schema: %v", tool, err)
		}
		if schema, _ := json.Marshal(tool.InputSchema); strings.Contains(string(schema), `"type":[`) {
			a.Errorf("%s has an argument of several types: %s", tool.Name, schema)
		}
		if tool.Annotations.ReadOnlyHint {
			reading = append(reading, tool.Name)
		} else {
			writing = append(writing, tool.Name)
		}
	}
	return reading, writing
}

func (a assistant) save(file, text string) {
	if err := os.WriteFile(filepath.Join(a.root, file), []byte(text), 0o666); err != nil {
		a.Fatal(err)
	}
}

func TestMCP(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "declog.exe")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, drive := range map[string]func(assistant){
		"reads": assistant.reads, "refuses": assistant.refuses, "stays current": assistant.staysCurrent, "pages": assistant.pages, "prompts": assistant.prompts,
		"is brief": assistant.isBrief, "has no log": assistant.hasNoLog, "knows the past": assistant.knowsThePast,
	} {
		t.Run(name, func(t *testing.T) { drive(connectAssistant(t, binary)) })
	}
	t.Run("writes", func(t *testing.T) { connectAssistant(t, binary, "--allow-writes").writes() })
}

func (a assistant) reads() {
	reading, writing := a.tools()
	if want := []string{"audit_docs", "audit_leaks", "branch_changes", "check", "list_doubts", "preview_fix", "record_history", "search_records", "show_record", "why"}; !slices.Equal(reading, want) || writing != nil {
		a.Errorf("got the tools %v and %v, want only %v", reading, writing, want)
	}
	a.expect("search_records", nil, `"total":2`, `"truncated":false`)
	a.expect("search_records", arguments{"query": "Transactions"}, `"total":1`, `"title":"Store in SQLite"`)
	a.expect("search_records", arguments{"status": "ended"}, `"total":1`, `"title":"Store in files"`)
	a.expect("search_records", arguments{"status": "In force"}, `"total":1`, `"title":"Store in SQLite"`)
	a.expect("search_records", arguments{"kind": "rfc"}, `"records":[]`)
	a.expect("show_record", arguments{"id": "ADR-1"}, `"chain":[{"id":"ADR-0002"`, `"type":"superseded-by"`, "One file an order.")
	a.expect("why", arguments{"path": "store/db.go"}, `"total":1`, "names store/db.go", "succeeds ADR-0001")
	a.expect("search_records", arguments{"query": "how are orders stored?", "paths": nil}, `"records":[{"date":"","id":"ADR-0002"`, `"summary":"Orders go through store/db.go, for its transactions."`)
	a.expect("show_record", arguments{"id": "ADR-1", "section": "decision"}, `"text":"## Decision\n\nOne file an order.\n"`, `"sections":["Decision"]`)
	a.expect("show_record", arguments{"id": "ADR-1", "section": "Cost"}, `error: ADR-0001 has no section "Cost"; it has ["Decision"]`)
	a.expect("why", arguments{"paths": []string{"store/db.go", "store"}}, `"total":1`, `"summary":"Orders go through`)
	a.expect("check", nil, `"rule":"anchor-drift"`, `"rule":"broken-link"`, `"error":2`)
	a.expect("check", arguments{"code": true, "paths": []string{"store"}}, `"total":1`, `"rule":"cites-superseded"`)
	a.expect("preview_fix", nil, `+Orders go`, "#decision)", `"written":false`)
	a.expect("preview_fix", arguments{"rules": []string{"broken-link"}}, `"diff":""`)
	a.expect("preview_fix", arguments{"finding": "ADR-0002:plan.md"}, "error: give one of these as the choice")
	a.expect("preview_fix", arguments{"finding": "ADR-0002:plan.md", "choice": "Unlink the text"}, "and the plan.")
	a.expect("check", nil, `"error":2`)
	a.expect("audit_leaks", nil, `"excerpt":"The Pro plan costs $49 per month."`, ".wiki-guardrails.yml is missing")
	a.expect("audit_docs", arguments{"paths": []string{"docs"}, "recursive": true}, `"total":3`, `"keep-owns-facts":2`)
}

func (a assistant) isBrief() {
	for n := 3; n <= 20; n++ {
		a.save(fmt.Sprintf("docs/adr/%04d-step.md", n), fmt.Sprintf("# %d. Step\n\nStatus: accepted\n\nApplies to: `store/**`\n\n## Decision\n\n%s\n", n, strings.Repeat("Words ", 30)))
	}
	a.save("docs/adr/0021-safe.md", "# 21. Safe\n\nStatus: accepted\n\nForbids: `unsafe`\n")
	paths := arguments{"paths": []string{"store/db.go", "store/new.go"}}
	a.expect("why", paths, `"total":20`, `"claims":["forbids unsafe in **"]`, `"ADR-0020: Step"`)
	if got := a.call("why", paths); len(got) > 2200 {
		a.Errorf("why gave %d bytes: %s", len(got), got)
	}
	paths["limit"] = 50
	a.expect("why", paths, `"id":"ADR-0020"`)
}

func (a assistant) hasNoLog() {
	if err := os.RemoveAll(filepath.Join(a.root, "docs")); err != nil {
		a.Fatal(err)
	}
	tools, _ := a.tools()
	for _, tool := range tools {
		a.expect(tool, map[string]arguments{"show_record": {"id": "1"}, "why": {"path": "a.go"}}[tool], `"notice":"Found no decision log in `, filepath.Base(a.root))
	}
}

func (a assistant) refuses() {
	a.expect("fix", nil, "error: ", "unknown tool")
	a.expect("show_record", nil, "error: ", "id")
	a.expect("show_record", arguments{"id": "ADR-9"}, "error: no record is called")
	a.expect("search_records", arguments{"limit": -1}, "error: ", "limit")
	a.expect("check", arguments{"rules": []string{"broken-lnk"}}, `the nearest is "broken-link"`)
	a.expect("audit_leaks", arguments{"since": "main"}, "error: ", "not a git repository")
	a.expect("why", arguments{"path": "../other"}, "is not in the workspace")
	outside := []string{"..", a.TempDir(), "missing"}
	if os.Symlink(outside[1], filepath.Join(a.root, "link")) == nil {
		outside = append(outside, "link")
	}
	for _, path := range outside {
		a.expect("audit_leaks", arguments{"paths": []string{path}}, "is not in the workspace")
	}
}

func (a assistant) staysCurrent() {
	for _, title := range []string{"Cache reads", "Cache views"} { // of one size, and saved within one tick of the clock
		a.save("docs/adr/0003-cache.md", "\uFEFF# 3. "+title+"\r\n\r\nStatus: accepted\r\n")
		a.expect("show_record", arguments{"id": "3"}, `"text":"# 3. `+title+`\n\nStatus`)
	}
	a.save(".declog.yaml", "rules: {broken-lnk: off}\n")
	a.expect("check", nil, "error: .declog.yaml:1")
	a.save(".declog.yaml", "rules: {broken-link: off}\n")
	a.expect("check", nil, `"error":1`)
}

func (a assistant) pages() {
	for n := 3; n <= 300; n++ {
		a.save(fmt.Sprintf("docs/adr/%04d-step.md", n), fmt.Sprintf("# %d. Step\n\nStatus: accepted\n", n))
	}
	a.expect("search_records", nil, `"total":300`, `"truncated":true`, `"nextOffset":50`)
	a.expect("search_records", arguments{"offset": 999}, `"records":[]`, `"truncated":false`)
	long := "# 3. Step\n\nStatus: accepted\n\n" + strings.Repeat("né ", 30000) + "\n"
	a.save("docs/adr/0003-step.md", long)

	var records int
	var text string
	for tool, args := range map[string]arguments{"search_records": {"limit": 1000}, "show_record": {"id": "3"}} {
		for more := true; more; {
			var page struct {
				Records    []any
				Text       string
				Truncated  bool
				NextOffset int
			}
			got := a.call(tool, args)
			if err := json.Unmarshal([]byte(got), &page); err != nil || len(got) > 40<<10 {
				a.Fatalf("%s gave %d bytes: %v: %.200s", tool, len(got), err, got)
			}
			records, text, more, args["offset"] = records+len(page.Records), text+page.Text, page.Truncated, page.NextOffset
		}
	}
	if records != 300 || text != long {
		a.Errorf("the pages hold %d records and %d bytes, want 300 and %d", records, len(text), len(long))
	}
}

func (a assistant) prompts() {
	tools, _ := a.tools()
	var names []string
	for prompt, err := range a.session.Prompts(a.Context(), nil) {
		if err != nil {
			a.Fatal(err)
		}
		result, err := a.session.GetPrompt(a.Context(), &mcp.GetPromptParams{Name: prompt.Name, Arguments: map[string]string{"path": "store"}})
		if err != nil {
			a.Fatal(err)
		}
		text := result.Messages[0].Content.(*mcp.TextContent).Text
		called := regexp.MustCompile("(?i)(?:call|through|with) `(\\w+)`").FindAllStringSubmatch(text, -1)
		if called == nil || !strings.Contains(text, `Keep to "store"`) {
			a.Errorf("%s calls no tool, or ignores its path:\n%s", prompt.Name, text)
		}
		for _, tool := range called {
			if !slices.Contains(tools, tool[1]) {
				a.Errorf("%s calls %s, which is no tool", prompt.Name, tool[1])
			}
		}
		names = append(names, prompt.Name)
	}
	if want := []string{"judge_docs", "judge_leaks", "review_architecture", "review_log"}; !slices.Equal(names, want) {
		a.Errorf("got the prompts %v, want %v", names, want)
	}
}

func (a assistant) writes() {
	if _, writing := a.tools(); !slices.Equal(writing, []string{"fix", "new_record", "set_status"}) {
		a.Errorf("got the writing tools %v", writing)
	}
	a.expect("fix", nil, `"written":true`, "#decision)")
	a.expect("fix", nil, `"written":false`)
	a.expect("fix", arguments{"finding": "ADR-0002:plan.md", "choice": "Unlink the text"}, `"written":true`)
	a.expect("check", nil, `"error":0`)

	a.expect("new_record", arguments{"title": "Store in Postgres", "status": "proposed", "supersedes": []string{"ADR-2"}}, "docs/adr/0003-store-in-postgres.md")
	a.expect("set_status", arguments{"id": "ADR-3", "status": "accepted"}, `"written":true`)
	a.expect("show_record", arguments{"id": "ADR-2"}, `"state":"ended"`, `"chain":[{"id":"ADR-0003"`)
	a.expect("new_record", arguments{"title": "Store nothing", "status": "accepted"}, `"written":true`)
	a.expect("set_status", arguments{"id": "ADR-3", "status": "superseded", "by": "ADR-4"}, `"files":2`)
	a.expect("search_records", arguments{"status": "in-force"}, `"total":1`, "Store nothing")

	a.expect("new_record", arguments{"title": "Cache", "amends": []string{"ADR-4"}, "sections": []arguments{{"heading": "Decision", "text": "Keep a day."}}}, `"files":2`)
	a.expect("show_record", arguments{"id": "ADR-5", "section": "Decision"}, `"text":"## Decision\n\nKeep a day.\n"`, `"type":"amends"`)
	a.expect("new_record", arguments{"title": "Open", "sections": []arguments{{"heading": "Decision", "text": "```"}}}, "error: ", "close its code fences")

	a.expect("new_record", arguments{"title": "Escape", "log": "../other"}, "is not in the workspace")
	a.expect("set_status", arguments{"id": "ADR-4", "status": "accepted", "by": "ADR-1"}, "error: by goes only with")
}

func (a assistant) knowsThePast() {
	if _, err := exec.LookPath("git"); err != nil {
		a.Skip(err)
	}
	a.expect("record_history", nil, "error: this is not a git repository")
	for _, args := range []string{"init --initial-branch=main", "add --all", "-c user.name=Tester -c user.email=tester@example.com -c commit.gpgSign=false commit -m Start"} {
		if out, err := exec.Command("git", append([]string{"-C", a.root}, strings.Fields(args)...)...).CombinedOutput(); err != nil {
			a.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
	a.expect("record_history", arguments{"id": "ADR-2"}, `"total":1`, `"type":"added"`, `"author":"Tester"`)
	a.expect("record_history", arguments{"since": "nope"}, `error: git knows no commit "nope"`)
	a.save("docs/adr/0002-store-in-sqlite.md", "# 2. Store in SQLite\n\nStatus: accepted\n\n## Decision\n\nOnly store/db.go writes.\n")
	a.save("store/db.go", "package store\n")
	a.expect("branch_changes", nil, `"base":"main"`, `"type":"rewritten"`, `"from":"supersedes ADR-0001"`, `"paths":["store/db.go"]`)
}
