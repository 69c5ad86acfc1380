package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"declog/analysis/history"
	"declog/analysis/review"
	"declog/cmd/internal/term"
	"declog/index/record"
	"declog/index/source"
)

// A Change is one thing that happened to a record.
type Change struct {
	Type    string  `json:"type" jsonschema:"added, removed, renumbered, moved, retitled, status, relation, claim, rewritten or edited"`
	Record  Record  `json:"record" jsonschema:"as it became or, if it was removed, as it was"`
	From    string  `json:"from,omitempty"`
	To      string  `json:"to,omitempty"`
	Summary string  `json:"summary,omitempty" jsonschema:"the deciding sentence of a record that a branch adds"`
	Close   []Close `json:"close,omitempty" jsonschema:"the old records that such a record may bear on"`
}

// Close is an old record that a new one may bear on.
type Close struct {
	Record
	May string `json:"may" jsonschema:"supersede or amend, resolve, or reverse"`
}

func newChange(c history.Change) Change {
	out := Change{Type: string(c.Type), Record: newRecord(c.Record, c.Line), From: c.From, To: c.To, Summary: c.Summary}
	for _, old := range c.Close {
		out.Close = append(out.Close, Close{newRecord(old.Record, old.Line), old.May})
	}
	return out
}

// Brief returns the change with a long rewrite cut short.
func (c Change) Brief() Change {
	const most = 1000
	c.From, c.To = source.Clip(c.From, most), source.Clip(c.To, most)
	return c
}

// An Event is a change, and the commit that made it.
type Event struct {
	Change
	Commit  string `json:"commit"`
	Date    string `json:"date" jsonschema:"the day of the commit, as YYYY-MM-DD"`
	Author  string `json:"author"`
	Subject string `json:"subject"`
}

// NewEvent describes an event.
func NewEvent(e history.Event) Event {
	return Event{newChange(e.Change), e.Commit.ID, history.Day(e.Commit), e.Commit.Author, e.Commit.Subject}
}

// An EventLog is events, newest first.
type EventLog struct {
	Version int     `json:"version"`
	Events  []Event `json:"events"`
}

// NewEventLog describes events.
func NewEventLog(events []history.Event) EventLog {
	log := EventLog{version, make([]Event, len(events))}
	for i, e := range events {
		log.Events[i] = NewEvent(e)
	}
	return log
}

// LogText writes events under their commits. Unless full is set, it shortens rewrites.
func LogText(w io.Writer, events []history.Event, full bool) error {
	out := changeWriter{bufio.NewWriter(w), term.PaletteFor(w), full}
	for i, commit := range history.ByCommit(events) {
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out, out.Paint(term.Yellow, commit.ID[:7]), history.Day(commit.Revision), term.Plain(commit.Author+": "+commit.Subject))
		single, bulks := history.Fold(commit.Changes)
		for _, b := range bulks {
			var ids []string
			for _, c := range b.Changes {
				ids = append(ids, c.Record.ID)
			}
			out.line(b.Type, Count(len(ids), "record")+" ("+source.Clip(strings.Join(ids, ", "), 48)+")", b.Detail)
		}
		for _, c := range single {
			out.change(c, "")
		}
	}
	return out.Flush()
}

type changeWriter struct {
	*bufio.Writer
	term.Palette
	full bool
}

var changeStyles = map[history.Type]term.Style{history.Added: term.Green, history.Removed: term.Red, history.Rewritten: term.Red, history.Edited: term.Faint, history.Moved: term.Faint}

func (w changeWriter) line(t history.Type, subject, detail string) {
	style, ok := changeStyles[t]
	if !ok {
		style = term.Cyan
	}
	if detail != "" {
		subject += ": " + detail
	}
	fmt.Fprintf(w, "  %s %s\n", w.Paint(style, fmt.Sprintf("%-10s", t)), term.Plain(subject))
}

func (w changeWriter) change(c history.Change, place string) {
	w.line(c.Type, strings.TrimSpace(c.Record.ID+" "+source.Clip(c.Record.Title, 64))+place, c.Detail())
	const indent, fewPassages, fewLetters = "             ", 3, 100
	if c.Summary != "" && c.Summary != c.Record.Title {
		fmt.Fprintln(w, indent+term.Plain(c.Summary))
	}
	for _, old := range c.Close {
		fmt.Fprintln(w, indent+w.Paint(term.Yellow, term.Plain(old.String())))
	}
	passages := c.Passages
	if !w.full {
		passages = c.Distinct()
	}
	for i, p := range passages {
		if !w.full && i == fewPassages {
			fmt.Fprintf(w, "%sand %d more\n", indent, len(passages)-i)
			break
		}
		mark := func(style term.Style, opening, words, closing string) string {
			if words == "" {
				return ""
			} else if !w.full {
				words = source.Clip(words, fewLetters)
			}
			return w.Paint(style, opening+term.Plain(words)+closing)
		}
		changed := mark(term.Red, "[-", p.Removed, "-]") + mark(term.Green, "{+", p.Added, "+}")
		fmt.Fprintln(w, indent+term.Plain(p.Before)+changed+term.Plain(p.After))
	}
}

// A Diff is what a branch does to the decisions.
type Diff struct {
	Version   int         `json:"version"`
	Changes   []Change    `json:"changes"`
	Governing []Governing `json:"governing" jsonschema:"the records that are tied to the changed files, those that bear most on the changed lines first"`
}

// Governing is a record, and the changed files that it governs.
type Governing struct {
	Record
	Paths  []string `json:"paths"`
	Reason string   `json:"reason" jsonschema:"its closest tie to the change"`
	Shown  bool     `json:"shown" jsonschema:"it is one of the few that bear on the changed lines"`
}

// NewDiff describes a branch.
func NewDiff(b review.Branch) Diff {
	d := Diff{version, []Change{}, []Governing{}}
	for _, c := range b.Changes {
		d.Changes = append(d.Changes, newChange(c))
	}
	for _, g := range b.Governing {
		d.Governing = append(d.Governing, Governing{newRecord(g.Record, g.Line), g.Paths, g.Because, g.Shown})
	}
	return d
}

// DiffText writes a branch's changes in full, and the records that govern its files.
func DiffText(w io.Writer, b review.Branch) error {
	out := changeWriter{bufio.NewWriter(w), term.PaletteFor(w), true}
	if len(b.Changes) == 0 {
		fmt.Fprintf(out, "No record differs from %s.\n", term.Plain(b.Base))
	} else {
		fmt.Fprintln(out, out.Paint(term.Bold, "Compared with "+term.Plain(b.Base)))
	}
	for _, c := range b.Changes {
		out.change(c, fmt.Sprintf(" (%s:%d)", c.Record.Location.Path, c.Line))
	}
	var folded []string
	heading := "\n" + out.Paint(term.Bold, "Bearing on the changed lines") + "\n"
	for _, g := range b.Governing {
		if !g.Shown {
			folded = append(folded, g.ID)
			continue
		}
		r := newRecord(g.Record, g.Line)
		remark := r.state()
		if g.State == record.InForce && g.Standing == "" {
			remark = ""
		}
		fmt.Fprintf(out, "%s  %s\n    %s\n", heading, r.headline(out.Palette, remark), out.Paint(term.Cyan, term.Plain(g.Because)))
		if heading = ""; g.Caveat != "" {
			fmt.Fprintln(out, "    "+out.Paint(term.Yellow, term.Plain(g.Caveat)))
		}
	}
	if folded != nil {
		fmt.Fprintf(out, "\n%s %s\n", out.Paint(term.Bold, "Tied to the changed files:"), term.Plain(strings.Join(folded, ", ")))
	}
	return out.Flush()
}
