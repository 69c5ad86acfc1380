package refactor_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"declog/index/markdown"
	"declog/index/source"
)

// A generator writes logs in which what must survive a change carries a unique tag:
// topicN in a record's title, proseN under each heading, and refN before a link or a bare id.
type generator struct {
	*rand.Rand
	tags int
	// intended are the facts that the present change sets out to alter.
	intended []fact
}

func (g *generator) tag(kind string) string {
	g.tags++
	return fmt.Sprint(kind, g.tags)
}

func pick[T any](g *generator, from ...T) T { return from[g.IntN(len(from))] }

func (g *generator) title() string {
	return pick(g, "Keep ", "Größe of ", "Why: ", "a|b — ", "`code` & ", "\"Quoted\" #1 ", "Use `a_b` for `<T>` in ") + g.tag("topic")
}

// A target is a record that prose can refer to.
type target struct {
	id, title, file string
	anchors         []string
}

// prose returns a sentence that links to one record and names another.
func (g *generator) prose(file string, targets []target) string {
	to := pick(g, targets...)
	dest := markdown.Relative(file, to.file) + pick(g, to.anchors...)
	if to.file == file && strings.Contains(dest, "#") {
		dest = dest[strings.Index(dest, "#"):]
	}
	return fmt.Sprintf("Of %s, see %s [%s](%s) and %s %s.", g.tag("prose"), g.tag("ref"), to.id, dest, g.tag("ref"), pick(g, targets...).id)
}

var styles = map[string]func(*generator) (files, []target){
	"sections": (*generator).sections,
	"rows":     (*generator).rows,
	"nygard":   func(g *generator) (files, []target) { return g.wholeFiles(false) },
	"strict":   func(g *generator) (files, []target) { return g.wholeFiles(true) },
	"untidy":   (*generator).untidyFiles,
}

func (g *generator) workspace(style string) files {
	all, targets := styles[style](g)
	all["README.md"] = "# Project\n\n" + g.prose("README.md", targets) + "\n"
	newline, bom := pick(g, "\n", "\r\n"), pick(g, "", "", source.BOM)
	for file, text := range all {
		all[file] = bom + strings.ReplaceAll(text, "\n", newline)
	}
	return all
}

func (g *generator) date() string { return pick(g, "2025-11-03", "2026-01-12", "2026-02-02") }

func (g *generator) sections() (files, []target) {
	var targets []target
	whys := map[string]int{}
	order := []int{1, 2, 3, 4, 5, 6}
	switch g.IntN(3) {
	case 0:
		order = g.Perm(len(order))
	case 1: // newest first
		slices.Reverse(order)
	}
	for _, n := range order {
		t := target{id: fmt.Sprint(pick(g, "D-", "D-", "Q-"), n+1), title: g.title(), file: pick(g, "decisions/core.md", "decisions/tools.md")}
		why := strings.TrimSuffix(fmt.Sprint("#why-", whys[t.file]), "-0")
		t.anchors = []string{"#" + markdown.Slug(strings.ReplaceAll(t.id+": "+t.title, "`", "")), why}
		whys[t.file]++
		targets = append(targets, t)
	}
	all := files{}
	field, gap := pick(g, "- **%s:** %s\n", "* %s: %s\n", "**%s**: %s\n"), pick(g, "\n", "\n---\n\n")
	levels := pick(g, []string{"###"}, []string{"###"}, []string{"##", "###"})
	for _, t := range targets {
		if all[t.file] == "" {
			all[t.file] = "# Records\n\n"
		} else {
			all[t.file] += gap
		}
		if g.IntN(4) == 0 && len(levels) == 1 {
			all[t.file] += "## Area " + g.tag("area") + "\n\n"
		}
		all[t.file] += fmt.Sprintf("%s %s: %s\n\n"+field, pick(g, levels...), t.id, t.title, "Date", g.date())
		if t.id[0] == 'Q' {
			all[t.file] += fmt.Sprintf(field, "Status", "Open")
		}
		all[t.file] += "\n" + g.prose(t.file, targets) + "\n\n#### Why\n\n" + g.prose(t.file, targets) + "\n"
	}
	return all, targets
}

func (g *generator) rows() (files, []target) {
	const file = "decisions/log.md"
	var targets []target
	for _, n := range pick(g, g.Perm(5), []int{4, 3, 2, 1, 0}) {
		targets = append(targets, target{id: fmt.Sprintf("D-%03d", n+1), title: g.title(), file: "README.md", anchors: []string{"#project"}})
	}
	text := "# Decisions\n\n| ID | Date | Decision | Status | Notes |\n|---|---|---|---|---|\n"
	for _, t := range targets {
		text += fmt.Sprintf("| %s | %s | %s | Accepted | %s |\n", t.id, g.date(), strings.ReplaceAll(t.title, "|", `\|`), g.prose(file, targets))
	}
	return files{file: text}, targets
}

func (g *generator) wholeFiles(strict bool) (files, []target) {
	var targets []target
	for n := 1; n <= 4; n++ {
		t := target{id: fmt.Sprintf("ADR-%04d", n), title: g.title(), file: fmt.Sprintf("adr/%04d-plan.md", n), anchors: []string{"", "#context", "#decision"}}
		if strict {
			t.id = fmt.Sprintf("%s-%04d", []string{"ADR", "RFC"}[n%2], (n+1)/2)
			t.file = "adr/" + strings.ToLower(t.id) + "-plan.md"
		}
		targets = append(targets, t)
	}
	all, listing := files{}, "# Decisions\n\n"
	for i, t := range targets {
		head := fmt.Sprintf("# %d. %s\n\nDate: %s\n\n## Status\n\n%s\n", i+1, t.title, g.date(), pick(g, "Accepted", "Proposed"))
		if kind, number, _ := strings.Cut(strings.ToLower(t.id), "-"); strict {
			status := map[string]string{"adr": "accepted", "rfc": "draft"}[kind]
			head = fmt.Sprintf("---\n%s: %s\nstatus: %s\ndate: %s\nowner: Platform\n---\n\n# %s: %s\n", kind, number, status, g.date(), t.id, t.title)
		}
		all[t.file] = head + "\n## Context\n\n" + g.prose(t.file, targets) + "\n\n## Decision\n\n" + g.prose(t.file, targets) + "\n"
		listing += fmt.Sprintf("- [%s](%s)\n", t.id, markdown.Relative("adr/README.md", t.file))
	}
	if g.IntN(2) == 0 {
		all["adr/README.md"] = listing
	}
	return all, targets
}

// untidyFiles writes records that differ in their headings' levels, with block scalars in their front matter and
// statuses that are links, and an index that has the newest first.
func (g *generator) untidyFiles() (files, []target) {
	var targets []target
	for n := 1; n <= 4; n++ {
		targets = append(targets, target{id: fmt.Sprintf("ADR-%04d", n), title: g.title(), file: fmt.Sprintf("adr/%04d-plan.md", n), anchors: []string{"", "#context", "#decision"}})
	}
	all, rows := files{"STAGES.md": "# Stages\n\n## Proposed\n\n## Accepted\n\n## Rejected\n\n## Deprecated\n\n## Superseded\n"}, ""
	titleInFront, linksStatus := g.IntN(2) == 0, g.IntN(2) == 0
	for _, t := range targets {
		word, level := pick(g, "Accepted", "Proposed"), pick(g, "##", "##", "###")
		text, status := fmt.Sprintf("---\nsummary: %s\n  One line,\n  and another.\n", pick(g, "|", ">", ">-")), word
		if titleInFront {
			text += fmt.Sprintf("title: %s\n  %s\n---\n", pick(g, ">", ">-", "|-"), t.title)
		} else {
			text += fmt.Sprintf("---\n\n# %s: %s\n", t.id, t.title)
		}
		if linksStatus {
			status = fmt.Sprintf("[%s](../STAGES.md#%s)", word, strings.ToLower(word))
		}
		text += fmt.Sprintf("\n- Status: %s\n- Date: %s\n", status, g.date())
		all[t.file] = text + fmt.Sprintf("\n%s Context\n\n%s\n\n%[1]s Decision\n\n%[3]s\n", level, g.prose(t.file, targets), g.prose(t.file, targets))
		rows = fmt.Sprintf("| [%s](%s) | %s |\n", t.id, markdown.Relative("adr/README.md", t.file), word) + rows
	}
	all["adr/README.md"] = "# Decisions\n\n| ADR | Status |\n| --- | --- |\n" + rows
	return all, targets
}
