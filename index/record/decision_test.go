package record_test

import (
	"strings"
	"testing"

	"declog/index/markdown"
	"declog/index/record"
)

func TestDecision(t *testing.T) {
	for _, test := range []struct{ body, whole, binding string }{
		{"## Context\n\nSlow.\n", "", ""},
		{"## 2. Decision: Push\n\nPush.\n\n## Notes\n\nNone.\n", "Push.", "Push."},
		{"## Decision\n\nPush.\n\n### Consequences\n\nCost.\n\n### Retries\n\nTwo.\n", "Push. ### Consequences Cost. ### Retries Two.", "Push. ### Retries Two."},
		{"## Decision\n\nPush.\n\n## Decision\n\nSign.\n", "Push.", "Push. Sign."},
		{"- Decision: Do both:\n  - push\n  - sign\n- Why: speed\n", "Do both: - push - sign", "Do both: - push - sign"},
	} {
		const file = "adr/0001-push.md"
		doc, err := markdown.Parse(file, "# 1. Push\n\n"+test.body)
		if err != nil {
			t.Fatal(err)
		}
		d := record.NewVocabulary(record.Dialect{}).Parse(file, doc).Records[0].Decision
		var binding []string
		for _, span := range d.Binding {
			binding = append(binding, strings.Fields(span.In(doc.Text))...)
		}
		if whole := strings.Join(strings.Fields(d.In(doc.Text)), " "); whole != test.whole || strings.Join(binding, " ") != test.binding {
			t.Errorf("%q: the Decision is %q, of which %q binds; want %q and %q", test.body, whole, binding, test.whole, test.binding)
		}
	}
}
