package rules

import "embed"

//go:embed doc/*.md
var docs embed.FS

// Doc returns the rule's part of the manual, in markdown: what the summary leaves out, a diff
// from a fault to its fix, and how to silence it. A test runs the last two.
func (r *Rule) Doc() string {
	text, _ := docs.ReadFile("doc/" + r.Name + ".md") // that test also shows that it is there
	return string(text)
}
