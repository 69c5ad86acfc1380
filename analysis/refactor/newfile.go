package refactor

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// writeFile writes a record that is a file, from the log's template or else in the shape of its recent records.
func (w writer) writeFile() *index.Record {
	d, number := w.d, NextNumber(w.d.Snapshot, w.series)
	file := w.fileName(number)
	text := w.template(file)
	if text == "" {
		text = w.skeleton()
	}
	if len(w.recent) > 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", source.Newline(d.Original(w.recent[0].File.Path)))
	}
	d.Create(file, strings.TrimPrefix(text, source.BOM))
	for _, step := range []func(doc *markdown.Document, r *record.Record) []source.Edit{w.clearPrompts, w.unlinkPrompts, w.entitle, w.numberFields, tidy} {
		doc, page := d.Parse(file)
		if len(page.Records) != 1 || page.Records[0].Form != record.WholeFile {
			d.Fail("a record written to %s would not be read as one; give it another title", file)
		}
		d.Edit(file, step(doc, &page.Records[0])...)
	}
	return w.adopt(file, number)
}

func tidy(doc *markdown.Document, _ *record.Record) []source.Edit { return doc.Tidy() }

func (w writer) fileName(number int) string {
	slug := cmp.Or(fileSlug(w.spec.Title), "untitled")
	if record.IsTemplateName("0001-" + slug) {
		slug = "about-the-" + slug
	}
	if len(w.recent) == 0 {
		if len(w.series.Log.Series) > 0 || w.series.Kind() == record.RFC || w.spec.RFC != nil {
			return path.Join(w.series.Dir, fmt.Sprintf("%s-%04d-%s.md", w.series.Kind(), number, slug))
		}
		return path.Join(w.series.Dir, fmt.Sprintf("%04d-%s.md", number, slug))
	}
	like := w.recent[0].File.Path
	dir := path.Dir(like)
	if w.spec.Log != "" && !record.IsMarkdown(w.spec.Log) {
		dir = w.spec.Log
	}
	name, _ := record.ParseName(path.Base(like))
	id := digitsFor(w.d.Snapshot, w.series, record.WholeFile, number)
	if name.ID.Stem != "" {
		written := name.Stem[name.Start:name.End]
		id = strings.ReplaceAll(w.d.Today.Format("2006-01-02"), "-", strings.Trim(written[4:5], "0123456789"))
	}
	if rest := name.Stem[name.End:]; rest != "" {
		joint := rest[:len(rest)-len(strings.TrimLeft(rest, "-_ ."))]
		if joint == "_" {
			slug = strings.ReplaceAll(slug, "-", "_")
		}
		id += cmp.Or(joint, "-") + slug
	}
	return path.Join(dir, name.Stem[:name.Start]+id+path.Ext(like))
}

// template returns the text of the log's template for the new record's kind, with its links written for file.
func (w writer) template(file string) string {
	var found []string
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		outside := dir != w.series.Dir && w.d.LogAt(path.Join(dir, "_")) != w.series.Log
		for _, name := range w.d.List(dir) {
			inner := []string{name}
			if folder, ok := strings.CutSuffix(name, "/"); ok && !outside && record.IsTemplateName(folder) {
				inner = w.d.List(path.Join(dir, folder))
				for i := range inner {
					inner[i] = name + inner[i]
				}
			}
			for _, name := range inner {
				if record.IsMarkdown(name) && (record.IsTemplateName(name) || strings.Contains(name, "/")) && w.suitsKind(name, outside) {
					found = append(found, path.Join(dir, name))
				}
			}
		}
		if outside || dir == "." {
			break
		}
	}
	for _, template := range found {
		if page := w.d.Page(template); page != nil && page.Unreadable == "" && len(page.Headings) > 0 {
			doc, _ := w.d.Parse(template)
			return rebase(doc, source.Range(0, len(doc.Text)), file)
		}
	}
	return ""
}

// suitsKind reports whether a template's name fits the series. One outside the log must show that it is for records.
func (w writer) suitsKind(name string, outside bool) bool {
	name = strings.ToLower(name)
	own, other := "adr", "rfc"
	if w.series.Kind() == record.RFC {
		own, other = other, own
	}
	shared := slices.ContainsFunc(w.series.Log.Series, func(s *index.Series) bool { return s.Kind() == record.ADR })
	switch {
	case strings.Contains(name, own):
		return true
	case strings.Contains(name, other) || strings.Contains(name, "readme") || own == "rfc" && shared:
		return false
	}
	return !outside || strings.HasPrefix(name, "000")
}

// skeleton returns the newest record without its content: its metadata, and the sections that its peers share.
func (w writer) skeleton() string {
	if len(w.recent) == 0 {
		header := "status:\ndate:\n"
		if w.spec.RFC != nil && w.d.Habits(w.spec.RFC.Series).Strict {
			header = "adr:\n" + header + "owner:\n"
		}
		if w.series.Kind() == record.RFC {
			return "---\n" + header + "---\n\n# Title\n\n## Summary\n\n## Motivation\n\n## Proposal\n\n## Open questions\n"
		}
		return "---\n" + header + "---\n\n# Title\n\n## Context\n\n## Decision\n\n## Consequences\n"
	}
	like := w.recent[0]
	doc, _ := w.d.Parse(like.File.Path)
	text := doc.Text
	kept := func(span source.Span) bool {
		return slices.ContainsFunc(like.Fields, func(f record.Field) bool {
			return span.Has(f.Name.Start) && slices.Contains(ownKeys, f.Key) && f.Syntax != record.InBadge && (f.Syntax != record.InProse || f.Value == span.Trim(text))
		})
	}
	var parts []string
	if header := doc.Header; header.Span.Len() > 0 {
		var lines []string
		for _, e := range header.Entries {
			if kept(e.Lines) || w.shared(func(other *markdown.Document) bool {
				return strings.Contains(other.Header.Body.In(other.Text), e.Lines.In(text))
			}) == len(w.recent) &&
				len(w.recent) > 1 && w.d.Config().For(like.File.Path).Vocabulary.Key(e.Key.In(text)) == record.OtherKey {
				lines = append(lines, e.Lines.In(text))
			}
		}
		parts = append(parts, text[:header.Body.Start]+strings.Join(append(lines, "---"), "\n"))
	}
	for _, b := range doc.Blocks {
		var lines []string
		switch b.Kind {
		case markdown.HeadingBlock:
			h := doc.Headings[b.Heading]
			common := 2*w.shared(func(other *markdown.Document) bool { _, ok := other.Anchor(h.Slug); return ok }) > len(w.recent)
			if h.Span == like.Heading || kept(b.Span) || common && (h.Level <= 2 || len(w.recent) > 1) {
				lines = []string{b.Span.In(text)}
			}
		case markdown.Paragraph:
			for _, line := range b.Lines {
				if kept(line) {
					lines = append(lines, source.Line(text, line.Start).In(text))
				}
			}
		case markdown.Table:
			for i, row := range b.Rows {
				if kept(b.Span) && i == 0 {
					lines = append(lines, row.Span.In(text), source.Line(text, source.NextLine(text, row.Span.End)).In(text))
				} else if kept(row.Span) || i == 1 && len(b.Rows) == 2 && kept(b.Span) {
					lines = append(lines, row.Span.In(text))
				}
			}
		}
		if n := len(parts) - 1; lines != nil && b.OpensItem && n >= 0 && strings.ContainsAny(parts[n][:1], "-*+") && !strings.HasPrefix(parts[n], "---") && !strings.HasPrefix(parts[n], "**") {
			parts[n] += "\n" + strings.Join(lines, "\n")
		} else if lines != nil {
			parts = append(parts, strings.Join(lines, "\n"))
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// ownKeys are the fields that every record has a value of its own for.
var ownKeys = []record.Key{record.StatusKey, record.DateKey, record.OwnerKey, record.TitleKey, record.IDKey, record.ADRKey}

// shared counts the recent records that pass a test.
func (w writer) shared(has func(*markdown.Document) bool) (n int) {
	for _, r := range w.recent {
		if doc, _ := w.d.Parse(r.File.Path); has(doc) {
			n++
		}
	}
	return n
}

// clearPrompts empties the fields whose sample values would otherwise be read as this record's.
func (w writer) clearPrompts(doc *markdown.Document, r *record.Record) (edits []source.Edit) {
	for _, f := range r.Fields {
		relation := record.RelationType(f.Key).Inverse() != ""
		claims := slices.ContainsFunc(r.Relations, func(claim record.Relation) bool { return f.Value.Covers(claim.Target.Span) })
		switch calendar := f.Key == record.CommentsCloseKey || f.Key == record.ReviewedKey || f.Key == record.ReviewByKey; {
		case f.Key == record.StatusKey && f.Syntax == record.InSection:
			edits = append(edits, source.Edit{Span: source.Range(doc.BlocksIn(f.Name)[0].Span.End, f.Lines.End)})
		case f.Value.Len() > 0 && (calendar || relation && (claims || f.Syntax == record.InHeader && f.Text != "[]")):
			edits = append(edits, source.Edit{Span: source.Range(len(strings.TrimRight(doc.Text[:f.Value.Start], " ")), f.Value.End)})
		}
	}
	return edits
}

// unlinkPrompts turns a template's sample links, which lead nowhere, into text.
func (w writer) unlinkPrompts(doc *markdown.Document, _ *record.Record) (edits []source.Edit) {
	done := 0
	for _, l := range doc.Links {
		if exists, _ := w.d.Stat(l.File); l.Kind == markdown.Inline && l.File != "" && l.PathPart() != "" && !exists && l.Span.Start >= done {
			edits, done = append(edits, source.Edit{Span: l.Span, New: l.Text}), l.Span.End
		}
	}
	return edits
}

var titlePrompt = regexp.MustCompile(`(?i)^((?:adr|rfc)?[- ]?)(?:n{2,4}|x{2,4}|0+|number|\{[^}]*\}|<[^>]*>)([.:]? (?:[-–—] )?)`)

func (w writer) entitle(doc *markdown.Document, r *record.Record) (edits []source.Edit) {
	name := r.Label[len(strings.TrimRight(r.Label, "0123456789")):]
	lead := ""
	if len(w.recent) > 0 && w.recent[0].IDSpan.Len() > 0 {
		like, text := w.recent[0], w.d.Original(w.recent[0].File.Path)
		rest := text[like.IDSpan.End:like.Heading.End]
		lead = style.Renumber(like.IDSpan.In(text), like.Numbers[0].Value, r.ID.Number) + cmp.Or(rest[:len(rest)-len(strings.TrimLeft(rest, " :.-–—"))], " ")
	}
	if f := r.Field(record.TitleKey); f != nil {
		title := headingText(w.spec.Title)
		if f.Syntax == record.InHeader {
			title = w.spec.Title
		} else if f.Syntax == record.InTable {
			title = strings.ReplaceAll(title, "|", `\|`)
		}
		edits = append(edits, style.Fill(doc.Text, *f, title))
	}
	if len(doc.Headings) == 0 || doc.Headings[0].Span != r.Heading {
		if edits == nil {
			edits = append(edits, source.Edit{Span: source.At(doc.Header.Span.End), New: "# " + lead + headingText(w.spec.Title) + "\n\n"})
		}
		return edits
	}
	h := doc.Headings[0]
	if m := titlePrompt.FindStringSubmatch(h.TextSpan.In(doc.Text)); len(w.recent) == 0 && m != nil {
		lead = m[1] + name + m[2]
	} else if len(w.recent) == 0 {
		lead = r.Label + ": "
	}
	return append(edits, source.Edit{Span: h.TextSpan, New: lead + headingText(w.spec.Title)})
}

func (w writer) numberFields(doc *markdown.Document, r *record.Record) (edits []source.Edit) {
	for _, f := range r.Fields {
		if f.Key != record.IDKey && (f.Key != record.ADRKey || r.Kind() == record.RFC) {
			continue
		}
		value := r.Label[len(strings.TrimRight(r.Label, "0123456789")):]
		if len(w.recent) > 0 && w.recent[0].Field(f.Key) != nil {
			if like := w.recent[0].Field(f.Key).Text; style.Renumber(like, w.recent[0].ID.Number, r.ID.Number) != like {
				value = style.Renumber(like, w.recent[0].ID.Number, r.ID.Number)
			}
		}
		edits = append(edits, style.Fill(doc.Text, f, cmp.Or(value, r.Label)))
	}
	return edits
}
