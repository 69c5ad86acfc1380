package refactor

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A Section is some of a new record's text, as markdown, under a heading such as "Decision".
type Section struct{ Heading, Text string }

// writeText puts each section where the log keeps it: under a heading, in a field or in a column.
func (w writer) writeText(r *index.Record) error {
	d, file := w.d, r.File.Path
	words, given := d.Config().For(file).Vocabulary, map[string]bool{}
	for _, section := range w.spec.Sections {
		name := strings.Join(strings.Fields(strings.Trim(section.Heading, "#*: \t\r\n")), " ")
		text := strings.TrimSpace(strings.ReplaceAll(section.Text, "\r\n", "\n"))
		switch key := words.Key(name); {
		case name == "" || text == "":
			return fmt.Errorf("a section needs a heading and a text, and %q lacks one", section.Heading)
		case given[strings.ToLower(name)]:
			return fmt.Errorf("the section %q is given twice", name)
		case slices.Contains(ownKeys, key) || isRelation(key) && key != record.Key(record.DecidedBy):
			return fmt.Errorf("%q is a field that declog writes, and no section; give it as an argument of its own", name)
		}
		given[strings.ToLower(name)] = true
		_, before := d.Parse(file)
		restructure(d, []string{file}, func() { d.Edit(file, w.place(r, name, text)) })
		doc, after := d.Parse(file)
		last := strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
		if len(after.Records) != len(before.Records) || !r.Form.HasColumns() && !strings.Contains(d.Current(r).Span.In(doc.Text), last) || leavesOpen(text) {
			return fmt.Errorf("the text of %q would not stay in its section; close its code fences and comments, and use only lower headings in it", name)
		}
	}
	return nil
}

// leavesOpen reports whether a text would swallow a heading after it.
func leavesOpen(text string) bool {
	doc, err := markdown.Parse("", "\n.\n\n"+text+"\n\n# End\n")
	return err != nil || len(doc.Headings) == 0 || doc.Headings[len(doc.Headings)-1].Span.Start < len(doc.Text)-len("# End\n")
}

// place returns the edit that gives a record a section.
func (w writer) place(r *index.Record, name, text string) source.Edit {
	d, file := w.d, r.File.Path
	doc, _ := d.Parse(file)
	now, words := d.Current(r), d.Config().For(file).Vocabulary
	// "Decision" is also "Decision Outcome" or "Entscheidung", and "Context" also "Context and Problem Statement".
	means := func(own string) bool {
		key := words.Key(name)
		return strings.EqualFold(own, name) || key == words.Key(own) && (key == record.Key(record.DecidedBy) || key == words.Key("context"))
	}
	if r.Form.HasColumns() {
		row := markdown.SplitRow(doc.Text, now.Span)
		i := slices.IndexFunc(doc.BlocksIn(now.Span)[0].Rows[0].Cells, func(cell source.Span) bool { return means(strings.Trim(cell.In(doc.Text), "*_")) })
		if i < 0 || i >= len(row.Cells) {
			d.Fail("the table in %s has no column %q", file, name)
		}
		return style.Fill(doc.Text, record.Field{Syntax: record.InCell, Value: row.Cells[i]}, strings.Join(strings.Fields(text), " "))
	}
	end := extent(doc, now).Trim(doc.Text).End
	if r.Form.OwnsFile() {
		end = style.End(doc.Text)
	}
	level := 2
	for i, h := range doc.Headings {
		if h.Span == now.Heading {
			level = min(h.Level+1, 6)
		} else if now.Span.Has(h.Span.Start) && means(h.Text) {
			body := source.Range(doc.BlocksIn(h.Span)[0].Span.End, end)
			if i+1 < len(doc.Headings) {
				body.End = min(end, len(strings.TrimRight(doc.Text[:doc.Headings[i+1].Span.Start], " \t\r\n")))
			}
			return source.Edit{Span: source.Range(body.Start, max(body.Start, body.End)), New: "\n\n" + text} // over any prompt of a template
		}
	}
	var like string // the last field of the record that opens a line
	from := max(now.Heading.End, doc.Header.Span.End)
	for _, m := range fieldStart().FindAllStringSubmatchIndex(doc.Text[from:max(from, end)], -1) {
		if m[2] < 0 {
			continue
		}
		line, own := source.Line(doc.Text, from+m[0]), doc.Text[from+m[2]:from+m[3]]
		lead := strings.TrimSpace(doc.Text[from+m[0] : from+m[1]])
		if like = strings.Replace(lead, own, headingText(name), 1); means(own) && strings.TrimSpace(line.In(doc.Text)) == lead {
			return source.Edit{Span: line, New: fieldText(lead, text)}
		}
	}
	switch {
	case r.Form.OwnsFile() || like == "":
		return source.Edit{Span: source.At(end), New: "\n\n" + strings.Repeat("#", level) + " " + headingText(name) + "\n\n" + text}
	case isItem(like):
		return source.Edit{Span: source.At(end), New: "\n" + fieldText(like, text)}
	}
	return source.Edit{Span: source.At(end), New: "\n\n" + fieldText(like, text)}
}

func isItem(line string) bool {
	return len(line) > 1 && strings.IndexByte("-*+", line[0]) >= 0 && line[1] == ' '
}

// fieldText puts a text after a field's name, and keeps its lines inside the field's list item.
func fieldText(lead, text string) string {
	joint := " "
	if isItem(text) || strings.HasPrefix(text, "```") || strings.HasPrefix(text, "1. ") {
		joint = "\n"
	}
	lines := strings.Split(lead+joint+text, "\n")
	for i := 1; i < len(lines) && isItem(lead); i++ {
		if lines[i] != "" {
			lines[i] = "  " + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}
