package analysis_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
)

// An author writes careless logs. Its few numbers and titles make records name one another,
// collide and disagree often.
type author struct{ *rand.Rand }

var paths = []string{
	"decisions/core.md", "decisions/more.md", "decisions/questions.md", "decisions/README.md",
	"adr/0001-poll.md", "adr/0002-push.md", "adr/0003-sign.md", "adr/0003-poll.md", "adr/old/0004-push.md", "adr/README.md",
	"rfcs/0001-poll.md", "rfcs/0002-push.md", "guide.md", "src/main.go",
}

func (a author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }
func (a author) oneIn(n int) bool              { return a.IntN(n) == 0 }
func (a author) number() int                   { return 1 + a.IntN(4) }
func (a author) title() string                 { return a.pick("poll", "push", "sign") }

func (a author) workspace() files {
	fs := files{}
	for _, file := range paths {
		if !a.oneIn(4) {
			fs[file] = a.write(file)
		}
	}
	return fs
}

func (fs files) String() string {
	var out strings.Builder
	for _, file := range slices.Sorted(maps.Keys(fs)) {
		fmt.Fprintf(&out, "-- %s --\n%s\n", file, fs[file])
	}
	return out.String()
}

func (a author) write(file string) (text string) {
	switch {
	case file == "src/main.go":
		return "// " + a.id("ADR") + "\npackage main\n\n// " + a.pick("lib/pq", "pgx", a.id("D")) + "\n"
	case file == "guide.md":
		text = "# Guide\n\n" + a.prose(file) + a.prose(file)
	case path.Base(file) == "README.md":
		text = a.indexPage(file)
	case file == "decisions/questions.md":
		text = a.sections(file, "Q")
	case path.Dir(file) == "decisions":
		text = a.sections(file, "D")
	default:
		text = a.wholeFile(file)
	}
	if a.oneIn(8) {
		text += "\n"
	}
	return text
}

// revise swaps one line for a line of another draft, or drops it.
func (a author) revise(file, text string) string {
	lines, others := strings.SplitAfter(text, "\n"), strings.SplitAfter(a.write(file), "\n")
	at := a.IntN(len(lines))
	lines[at] = a.pick("", others[min(at, len(others)-1)], others[min(at, len(others)-1)], a.pick(others...))
	return strings.Join(lines, "")
}

func (a author) id(prefix string) string { return fmt.Sprintf("%s-%d", prefix, a.number()) }

func (a author) link(from, prefix string) string {
	id, up := a.id(prefix), strings.Repeat("../", strings.Count(from, "/"))
	number, anchor := id[len(id)-1:], "#"+strings.ToLower(id)+"-"+a.title()
	dest := map[string]string{
		"D":   a.pick("", up+"decisions/core.md", up+"decisions/more.md") + anchor,
		"Q":   up + "decisions/questions.md" + anchor,
		"ADR": up + "adr/000" + number + "-" + a.title() + a.pick(".md", ".md", ".md", "", ".md#context"),
		"RFC": up + "rfcs/000" + number + "-" + a.title() + ".md",
	}[prefix]
	return fmt.Sprintf("[%s](%s)", a.pick(id, id, "this", a.id(prefix)), dest)
}

func (a author) target(from, prefix string) string {
	return a.pick(a.id(prefix), a.id(prefix), a.link(from, prefix))
}

func (a author) prose(from string) string {
	return a.pick(
		"See "+a.target(from, "D")+".", "See "+a.target(from, "ADR")+".", "See "+a.target(from, "Q")+". ",
		"See [the context](#context).", "Remove `src/main.go` when done.", "Plain words.",
		"See "+a.link(from, "ADR")+". <!-- declog-ignore broken-link: known -->",
	) + "\n\n"
}

func (a author) date() string {
	return a.pick("2026-05-30", "2026-05-30", "2026-01-10", "03/04/2026", "13/02/2026")
}

func (a author) status(successor string) string {
	return a.pick("Accepted", "Accepted", "Accepted", "Proposed", "Rejected", "Deprecated", "Trial", "Superseded", "Superseded by "+successor)
}

func (a author) sections(file, prefix string) string {
	var out strings.Builder
	field := func(odds int, key, value string) {
		if a.oneIn(odds) {
			fmt.Fprintf(&out, "- **%s:** %s\n", key, value)
		}
	}
	out.WriteString(a.pick("", "# Log\n\n", "## Context\n\n"))
	for _, n := range a.Perm(4)[:1+a.IntN(3)] {
		fmt.Fprintf(&out, "### %s-%d: %s\n", prefix, n+1, a.title())
		field(2, "Date", a.date())
		if prefix == "Q" {
			field(1, "Status", a.pick("Open", "Open", "Withdrawn", "Resolved", "Resolved → "+a.target(file, "D")))
		} else {
			field(2, "Status", a.status(a.target(file, "D")))
			field(3, "Resolves", a.target(file, "Q"))
			field(3, "Supersedes", a.target(file, "D"))
			field(10, "Forbids", "`lib/pq` in `**/*.go`")
		}
		out.WriteString("\n" + a.prose(file))
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func (a author) wholeFile(file string) string {
	prefix, number := "ADR", path.Base(file)[:4]
	if path.Dir(file) == "rfcs" {
		prefix = "RFC"
	}
	inHeader := a.oneIn(2)
	target := func(prefix string) string {
		if inHeader {
			return a.pick(a.id(prefix), fmt.Sprintf("000%d-%s", a.number(), a.title()))
		}
		return a.target(file, prefix)
	}
	var fields []string
	field := func(odds int, key, value string) {
		if a.oneIn(odds) {
			fields = append(fields, key+": "+value+"\n")
		}
	}
	field(1, "status", a.status(target(prefix)))
	field(2, "date", a.date())
	field(3, "owner", "Platform")
	field(3, "supersedes", target(prefix))
	field(8, "superseded_by", target(prefix))
	if prefix == "RFC" {
		field(2, "decision", target("ADR"))
	} else {
		field(4, "rfc", target("RFC"))
	}
	title, body := "# "+a.pick(number, number, number, "0004")+". "+a.title()+"\n\n", "## Context\n\n"+strings.TrimSuffix(a.prose(file), "\n")
	if !inHeader {
		return title + "- " + strings.Join(fields, "- ") + "\n" + body
	}
	field(2, strings.ToLower(prefix), a.pick(number, number, "0002"))
	return "---\n" + strings.Join(fields, "") + "---\n" + title + body
}

func (a author) indexPage(file string) string {
	if path.Dir(file) == "decisions" {
		return a.pick("## Load-bearing questions", "## Context") + "\n\n- " + a.link(file, "Q") + "\n"
	}
	text := a.pick("", "<!-- adr-index -->\n") + "| ADR | Status |\n|---|---|\n"
	for _, name := range []string{"0001-poll", "0002-push", "0003-sign", "old/0004-push"} {
		if !a.oneIn(4) {
			text += fmt.Sprintf("| [%s](%s.md) | %s |\n", path.Base(name)[:4], name, a.pick("Accepted", "Proposed"))
		}
	}
	return text
}
