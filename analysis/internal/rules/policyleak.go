package rules

var policyLeak = &Rule{Name: "policy-leak", Severity: Info, Category: Judgment, Optional: true, scope: anyPage, run: func(*pass) {}}
