package indexpage

import (
	"sort"
	"strings"

	"gopkg.in/yaml.v3"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// An Entry is a row or an item of an index.
type Entry struct {
	*record.Entry
	Listing *record.Listing
	Record  *index.Record // nil if the record does not exist
}

// namesRecord reports whether an entry is for a record, or has the id of one.
func (e Entry) namesRecord() bool {
	if e.Record != nil || e.Link == nil {
		return true
	}
	_, hasID := record.LinkedID(e.Link)
	return hasID
}

// Says returns the status that an entry gives, in a cell or by the heading it is under.
func (e Entry) Says() record.Status {
	if e.Status.Meaning != "" {
		return e.Status
	}
	return e.Listing.Group
}

// Disagrees reports whether an entry gives another status than a record's.
func (e Entry) Disagrees(r *record.Record, strict bool) bool {
	switch says := e.Says(); {
	case says.Meaning == "" || r.Status.Meaning == "", isHalfOf(says, r.Status):
		return false
	case e.Status.Meaning == "" && r.State() == record.Open && (strings.EqualFold(says.Word, "active") || strings.EqualFold(says.Word, "current")): // being worked on
		return false
	case e.Status.Meaning != "" && (strict || says.State() == record.Ended && r.State() == record.Ended):
		return says.Meaning != r.Status.Meaning
	default:
		return says.State() != r.State() && says.Meaning != r.Status.Meaning
	}
}

// isHalfOf reports whether a status is the second word of another, as "provisional" is of "accepted-provisional".
func isHalfOf(says, status record.Status) bool {
	rest, ok := strings.CutPrefix(status.Text, status.Word)
	return ok && strings.EqualFold(strings.Trim(rest, " -_,()"), says.Word)
}

// opensRow reports whether an entry is a row about its record, as "| [4](…) | Poll |" is and "| Which queue? | [4](…) |" is not.
func (e Entry) opensRow() bool { return e.Listing.IsTable() && (e.Leads || e.Cell.Len() > 0) }

// withNotes returns an item's lines with those that are indented below it, such as a summary. A row has none.
func (e Entry) withNotes(text string) source.Span {
	if e.Listing.IsTable() {
		return e.Lines
	}
	return style.WithIndented(text, e.Lines)
}

// extent returns what moves with an entry: its notes too, unless other entries are among them.
func (e Entry) extent(text string) source.Span {
	whole, all := e.withNotes(text), e.Listing.Entries
	next := sort.Search(len(all), func(i int) bool { return all[i].Lines.Start > e.Lines.Start })
	if next < len(all) && whole.Has(all[next].Lines.Start) {
		return e.Lines
	}
	return whole
}

// Remove returns the edit that takes an entry out, with its notes unless they link to other pages.
func (e Entry) Remove(text string) source.Edit {
	span := e.extent(text)
	if strings.Contains(text[e.Lines.End:span.End], "](") {
		span = e.Lines
	}
	return e.cut(text, span.End)
}

// cut returns the edit that takes out the lines from an entry's start to an offset.
func (e Entry) cut(text string, upTo int) source.Edit {
	if e.isAloneInMenu(text) { // a section must stay a list
		return source.Edit{Span: e.Lines, New: indent(e.Lines.In(text)) + "  []"}
	}
	end := source.Line(text, upTo).End
	if next := source.NextLine(text, end); next > end {
		isBlank := func(offset int) bool { return source.Line(text, offset).Trim(text).Len() == 0 }
		if e.Lines.Start > 0 && isBlank(e.Lines.Start-1) && isBlank(next) { // or two blank lines would meet
			next = source.NextLine(text, next)
		}
		return source.Edit{Span: source.Range(e.Lines.Start, next)}
	}
	return source.Edit{Span: source.Range(len(strings.TrimRight(text[:e.Lines.Start], "\r\n")), end)}
}

// isAloneInMenu reports whether an entry is the only item of a section in YAML.
func (e Entry) isAloneInMenu(text string) bool {
	if e.Link == nil || e.Link.Notation != markdown.MenuPath {
		return false
	}
	rest := text[:e.Lines.Start] + text[e.Lines.End:]
	y := markdown.ParseYAML(rest, source.Range(0, len(rest)))
	_, nav := markdown.YAMLEntry(y.Root, "nav")
	emptied := false
	markdown.YAMLScalars(nav, nil, func(_ []string, item *yaml.Node) { emptied = emptied || item.Tag == "!!null" })
	return emptied
}

func indent(line string) string { return style.Leading(line, " \t") }
