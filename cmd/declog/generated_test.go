package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"declog/analysis"
	"declog/index/config"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	schema, err := json.MarshalIndent(config.JSONSchema(analysis.RuleNames()), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"../../docs/rules.md":                             rulesPage(),
		"../../editors/vscode/schemas/declog.schema.json": string(schema) + "\n",
	} {
		if *update {
			if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(file); string(got) != want {
			t.Errorf("%s is out of date; run: go test ./cmd/declog -run Generated -update", file)
		}
	}
}

func rulesPage() string {
	var page strings.Builder
	page.WriteString(`<!-- Generated from the rule table. Do not edit; run: go test ./cmd/declog -run Generated -update -->

# Rules

| Severity | Meaning | Fails ` + "`check`" + ` |
| --- | --- | --- |
| error | Provably broken | yes |
| warning | Records disagree, or break the log's own convention | yes |
| info | Tidiness, or a matter of judgement or of the calendar | no |
| hint | A guess | no |

A ` + "`mechanical`" + ` rule has [safe fixes](guide.md#glossary), and a ` + "`judgment`" + ` rule only choices. No fix deletes a record or rewords a decision.

In each example, ` + "`-`" + ` marks the fault and ` + "`+`" + ` the fix. The file is ` + "`DECISIONS.md`" + `, unless ` + "`@@`" + ` names another. To [silence](configuration.md#silencing-a-finding) a finding, put the comment above its line, or the setting in ` + "`.declog.yaml`" + `.
`)
	for _, rule := range analysis.Rules() {
		fmt.Fprintf(&page, "\n## %s\n\n*%s, %s.* %s\n\n%s", rule.Name, rule.Default(), rule.Category, rule.Summary, rule.Doc())
	}
	return page.String()
}

func TestEveryConfigurationKeyIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	var visit func(prefix string, schema map[string]any)
	visit = func(prefix string, schema map[string]any) {
		if items, ok := schema["items"].(map[string]any); ok {
			schema = items
		}
		properties, _ := schema["properties"].(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(properties)) {
			property := properties[key].(map[string]any)
			if property["description"] == nil { // the name of a rule, a status or the like
				continue
			}
			if !strings.Contains(string(page), "`"+prefix+key) {
				t.Errorf("docs/configuration.md lacks %s%s", prefix, key)
			}
			visit(prefix+key+".", property)
		}
	}
	visit("", config.JSONSchema(nil))
}
