package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"declog/analysis/history"
	"declog/analysis/internal/prose"
	"declog/analysis/query"
	"declog/index/record"
)

// The limits keep a branch's report short, and far within the 65,536 characters of a comment on GitHub.
const (
	maxChanged   = 40
	maxFolded    = 30
	maxListBytes = 20 << 10
	maxPassages  = 3
	maxQuoted    = 160
)

// Markdown returns the report for a pull request.
func (b Branch) Markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "## Decisions, compared with %s\n\n", Code(prose.Clip(b.Base, maxQuoted)))
	out.WriteString(cmp.Or(list(changeItems(b.Changes, b.Root, b.BaseRoot, maxPassages), maxChanged, "`declog diff` lists them all"), "No record changes.\n"))
	var shown, folded []string
	for _, g := range b.Governing {
		item := name(b.Root, g.Record, g.Line) + ": " + Literal(prose.Clip(g.Because, 2*maxQuoted))
		if g.State != record.InForce {
			item += " (" + Literal(prose.Clip(strings.ToLower(g.StatusOrState), maxQuoted)) + ")"
		}
		if !g.Shown {
			folded = append(folded, item)
			continue
		}
		if g.Caveat != "" {
			item += "; **" + Literal(prose.Clip(g.Caveat, 2*maxQuoted)) + "**"
		}
		shown = append(shown, item+quoted(g.Record, g.Summary))
	}
	if shown != nil {
		out.WriteString("\n### Bearing on the changed lines\n\n" + list(shown, maxShown, "`declog diff` lists them all"))
	}
	if folded != nil {
		fmt.Fprintf(&out, "\n<details><summary>%s tied to the changed files</summary>\n\n%s\n</details>\n",
			prose.Count(len(folded), "other record"), list(folded, maxFolded, "`declog diff --format json` lists them all"))
	}
	if b.IsQuiet() {
		out.WriteString("\n" + quietMarker + "\n")
	}
	return out.String()
}

// quietMarker tells a workflow to post no comment.
const quietMarker = "<!-- declog: nothing to say -->"

// quoted returns a record's deciding sentence as a quotation in an item, unless it adds nothing.
func quoted(r query.Record, summary string) string {
	if summary == "" || summary == r.Title || summary == r.Status {
		return ""
	}
	return "\n  > " + Literal(prose.Clip(summary, 2*maxQuoted))
}

// History returns events as markdown, under a title. lacks, if not nil, is why earlier ones may be missing.
func History(title string, events []history.Event, lacks error) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# History of %s\n", Literal(title))
	for _, commit := range history.ByCommit(events) {
		fmt.Fprintf(&out, "\n## %s %s\n\n%s by %s\n\n", history.Day(commit.Revision), Literal(commit.Subject), Code(commit.ID[:7]), Literal(commit.Author))
		for _, c := range commit.Changes {
			fmt.Fprintf(&out, "- %s%s\n", phrase(c), passages(c, len(c.Passages)))
		}
	}
	if len(events) == 0 {
		out.WriteString("\nNo committed change.\n")
	}
	if lacks != nil {
		fmt.Fprintf(&out, "\nEarlier changes may be missing: %s.\n", Literal(lacks.Error()))
	}
	return out.String()
}

// list returns the first items as a list. where says how to see the rest.
func list(items []string, most int, where string) string {
	var out strings.Builder
	for i, item := range items {
		if i == most || out.Len()+len(item) > maxListBytes {
			fmt.Fprintf(&out, "- And %d more; %s.\n", len(items)-i, where)
			break
		}
		out.WriteString("- " + item + "\n")
	}
	return out.String()
}

// gravity has the types of change in the order that a reviewer wants them.
var gravity = []history.Type{
	history.Removed, history.Rewritten, history.Status, history.Added, history.Claim, history.Relation,
	history.Renumbered, history.Retitled, history.Moved, history.Edited,
}

// changeItems returns an item for each record that changed, the gravest first, with at most so many passages of a rewrite.
func changeItems(changes []history.Change, root, baseRoot Root, most int) (items []string) {
	single, bulks := history.Fold(changes)
	slices.SortStableFunc(single, func(a, b history.Change) int { return slices.Index(gravity, a.Type) - slices.Index(gravity, b.Type) })
	type place struct {
		file    string
		line    int
		removed bool
	}
	var order []place
	byRecord := map[place][]history.Change{}
	for _, c := range single {
		at := place{c.Record.Location.Path, c.Line, c.Type == history.Removed}
		if byRecord[at] = append(byRecord[at], c); len(byRecord[at]) == 1 {
			order = append(order, at)
		}
	}
	for _, at := range order {
		var phrases []string
		quotes, from := "", root
		for _, c := range byRecord[at] {
			phrases, quotes = append(phrases, phrase(c)), quotes+passages(c, most)+quoted(c.Record, c.Summary)
			for _, old := range c.Close {
				quotes += fmt.Sprintf("\n  - It may %s %s", old.May, name(root, old.Record, old.Line))
			}
		}
		if at.removed {
			from = baseRoot
		}
		items = append(items, name(from, byRecord[at][0].Record, at.line)+": "+some(phrases, 8)+quotes)
	}
	for _, b := range bulks {
		var links []string
		for _, c := range b.Changes {
			links = append(links, root.link(Literal(c.Record.ID), c.Record.Location.Path, c.Line))
		}
		items = append(items, strings.TrimSpace(fmt.Sprintf("%s: %s %s", some(links, 8), b.Type, Literal(b.Detail))))
	}
	return items
}

func name(root Root, r query.Record, line int) string {
	return strings.TrimSpace(root.link(Literal(prose.Clip(r.ID, maxQuoted)), r.Location.Path, line) + " " + Literal(prose.Clip(r.Title, maxQuoted)))
}

func phrase(c history.Change) string {
	word, detail := string(c.Type), Literal(prose.Clip(c.Detail(), maxQuoted))
	if c.Type == history.Removed || c.Type == history.Rewritten {
		word = "**" + word + "**"
	}
	if detail == "" {
		return word
	}
	return word + " (" + detail + ")"
}

// passages returns the first passages of a rewrite as a nested list.
func passages(c history.Change, most int) string {
	var out strings.Builder
	marked := func(tag, words string) string {
		if words == "" {
			return ""
		}
		return fmt.Sprintf("<%s>%s</%[1]s>", tag, Literal(prose.Clip(words, maxQuoted)))
	}
	all := c.Distinct()
	for _, p := range all[:min(len(all), most)] {
		before, after := Literal(prose.Clip(p.Before, maxQuoted)), Literal(prose.Clip(p.After, maxQuoted))
		if strings.HasSuffix(p.Before, " ") {
			before += " "
		}
		if strings.HasPrefix(p.After, " ") {
			after = " " + after
		}
		fmt.Fprintf(&out, "\n  - … %s%s%s …", before, strings.TrimSpace(marked("del", p.Removed)+" "+marked("ins", p.Added)), after)
	}
	if most > 0 && len(all) > most {
		fmt.Fprintf(&out, "\n  - and %d more", len(all)-most)
	}
	return out.String()
}
