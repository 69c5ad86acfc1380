package refactor

import (
	"fmt"
	"path"
	"strings"

	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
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
		case key.IsField() && key != record.DecisionKey && !key.IsClaim() && key != record.DomainKey:
			return fmt.Errorf("%q is a field that declog writes, and no section; give it as an argument of its own", name)
		}
		given[strings.ToLower(name)] = true
		_, before := d.Parse(file)
		restructure(d, []string{file}, func() { d.InFull(r).Edit(w.section(r, name, text)) })
		_, after := d.Parse(file)
		now, last := d.InFull(r), strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
		if len(after.Records) != len(before.Records) || !r.Form.HasColumns() && !strings.Contains(now.Span.In(now.Doc.Text), last) || leavesOpen(text) {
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

// section returns the edit that gives a record a section.
func (w writer) section(r *index.Record, name, text string) source.Edit {
	d, file := w.d, r.File.Path
	now, key := d.InFull(r), d.Config().For(file).Vocabulary.Key(name)
	doc := now.Doc
	end := Extent(doc, now.Record).Trim(doc.Text).End
	if r.Form.OwnsFile() {
		end = style.End(doc.Text)
	}
	level, like := 2, ""
	if blocks := doc.BlocksIn(now.Heading); len(blocks) > 0 && blocks[0].Kind == markdown.HeadingBlock {
		level = min(doc.Headings[blocks[0].Heading].Level+1, 6)
	}
	for _, part := range now.Parts {
		// "Decision" is also "Decision Outcome" or "Entscheidung", and "Context" also "Context and Problem Statement".
		isMeant := strings.EqualFold(strings.Trim(part.Name.In(doc.Text), "*_"), name) || part.Key == key && (key == record.DecisionKey || key == record.ContextKey)
		switch {
		case part.Syntax == record.InCell && isMeant:
			return style.Fill(doc.Text, part.Field, strings.Join(strings.Fields(text), " "))
		case part.Syntax == record.InSection && isMeant: // over any prompt of a template
			return source.Edit{Span: source.Range(part.Lines.End, max(part.Lines.End, min(part.Value.End, end))), New: "\n\n" + text}
		case part.Syntax == record.InLine && isMeant && part.Value.Len() == 0:
			return source.Edit{Span: part.Lines, New: fieldText(strings.TrimSpace(part.Lines.In(doc.Text)), text)}
		case part.Syntax == record.InLine:
			like = strings.TrimSpace(doc.Text[part.Lines.Start:part.Name.Start] + style.InHeading(name) + doc.Text[part.Name.End:part.Value.Start])
		}
	}
	switch {
	case r.Form.HasColumns():
		d.Fail("the table in %s has no column %q", file, name)
	case !r.Form.HasAddress() && like == "" && isItem(now.Heading.In(doc.Text)):
		return source.Edit{Span: source.At(end), New: strings.ReplaceAll("\n"+fieldText("- **"+style.InHeading(name)+":**", text), "\n", "\n  ")}
	case r.Form.OwnsFile() || like == "":
		return source.Edit{Span: source.At(end), New: "\n\n" + strings.Repeat("#", level) + " " + style.InHeading(name) + "\n\n" + text}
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

var hyphens = lazy.Regexp(`[-_]+`)

const maxSlug = 80

// fileSlug returns a title as part of a file name.
func fileSlug(title string) string {
	slug := strings.Trim(hyphens().ReplaceAllString(markdown.Slug(strings.NewReplacer("/", " ", ".", " ").Replace(title)), "-"), "-")
	if len(slug) > maxSlug {
		slug = strings.ToValidUTF8(slug[:maxSlug], "")
		if i := strings.LastIndexByte(slug, '-'); i > 0 {
			slug = slug[:i]
		}
	}
	return slug
}

var closingNumber = lazy.Regexp(` (\d+)$`)

// titleOf makes a title of a file's name. A closing number goes in brackets, since "Part 2" would be read as an id.
func titleOf(file string) string {
	words := strings.NewReplacer("-", " ", "_", " ", ".", " ").Replace(strings.ToLower(record.Stem(path.Base(file))))
	return shape.Capital(closingNumber().ReplaceAllString(words, " ($1)"))
}
