package rules

var schemaRule = &Rule{Name: "schema", Severity: Error, Category: Judgment, scope: anyFile, run: func(*pass) {}}
