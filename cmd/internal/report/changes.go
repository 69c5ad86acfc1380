package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"time"

	"declog/analysis/history"
	"declog/analysis/query"
	"declog/cmd/internal/term"
	"declog/index/source"
)

// A Change is one thing that happened to a record.
type Change struct {
	Type   string `json:"type" jsonschema:"added, removed, renumbered, moved, retitled, status, relation, claim, rewritten or edited"`
	Record Record `json:"record" jsonschema:"as it became or, if it was removed, as it was"`
	From   string `json:"from,omitempty"`
	To     string `json:"to,omitempty"`
}

func newChange(c history.Change) Change {
	return Change{string(c.Type), newRecord(c.Record, c.Line), c.From, c.To}
}

// An Event is a change, and the commit that made it.
type Event struct {
	Change
	Commit  string `json:"commit"`
	Date    string `json:"date" jsonschema:"the day of the commit, as YYYY-MM-DD"`
	Author  string `json:"author"`
	Subject string `json:"subject"`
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
		log.Events[i] = Event{newChange(e.Change), e.Commit.ID, e.Commit.Date.Format(time.DateOnly), e.Commit.Author, e.Commit.Subject}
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
			out.line(b.Type, Count(len(ids), "record")+" ("+clip(strings.Join(ids, ", "), 48)+")", b.Detail)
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
	w.line(c.Type, strings.TrimSpace(c.Record.ID+" "+clip(c.Record.Title, 64))+place, c.Detail())
	const indent, fewPassages, fewLetters = "             ", 3, 100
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
				words = clip(words, fewLetters)
			}
			return w.Paint(style, opening+term.Plain(words)+closing)
		}
		changed := mark(term.Red, "[-", p.Removed, "-]") + mark(term.Green, "{+", p.Added, "+}")
		fmt.Fprintln(w, indent+term.Plain(p.Before)+changed+term.Plain(p.After))
	}
}

func newRecord(r query.Record, line int) Record {
	out := Locator{mappers: map[string]*source.Mapper{r.Location.Path: source.NewMapper("", source.Runes)}}.Record(r)
	out.Line = line
	return out
}
