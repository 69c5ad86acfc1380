package refactor

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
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
	steps := []func(*markdown.Document, *record.Record) []source.Edit{
		w.clearPrompts, w.disinherit, w.unlinkPrompts, w.blankSampleIDs, w.entitle, w.numberFields, tidy,
	}
	for _, step := range steps {
		doc, page := d.Parse(file)
		if len(page.Records) != 1 || !page.Records[0].Form.OwnsFile() {
			d.Fail("a record written to %s would not be read as one; give it another title", file)
		}
		d.Edit(file, step(doc, &page.Records[0])...)
	}
	return w.adopt(file, 0)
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
	like := w.recent[0]
	place, name := like.Form.Place(like.File.Path), record.NameOf(like.File.Path)
	dir, extension := path.Dir(place), strings.TrimPrefix(path.Base(place), name.Stem)
	if w.spec.Log != "" && !record.IsMarkdown(w.spec.Log) && (!like.Filed || w.spec.Log != w.series.Dir) {
		dir = w.spec.Log
	} else if like.Filed {
		dir = w.firstFolder()
	}
	if like.IsNamed() || name.End == 0 {
		if strings.Count(name.Stem, "_") > strings.Count(name.Stem, "-") {
			slug = strings.ReplaceAll(slug, "-", "_")
		}
		if name.IsSureNumber() { // the 0000 that they all keep
			slug = name.Stem[:name.End] + style.Leading(name.Stem[name.End:], "-_") + slug
		}
		return like.Form.FileAt(path.Join(dir, slug+extension), like.File.Path)
	}
	id := digitsFor(w.d.Snapshot, w.series, like.Form, number)
	if name.IsDate() {
		afterYear := strings.Trim(name.Stem[name.Start:][4:5], "0123456789")
		id = strings.ReplaceAll(w.d.Today.Format(time.DateOnly), "-", afterYear)
	}
	if rest := name.Stem[name.End:]; rest != "" {
		joint := style.Leading(rest, "-_ .")
		if joint == "_" {
			slug = strings.ReplaceAll(slug, "-", "_")
		}
		id += cmp.Or(joint, "-") + slug
	}
	return like.Form.FileAt(path.Join(dir, name.Stem[:name.Start]+id+extension), like.File.Path)
}

var titlePrompt = lazy.Regexp(`(?i)^((?:adr|rfc)?[- ]?)(?:n{2,4}|x{2,4}|0+|number|\{[^}]*\}|<[^>]*>)([.:]? (?:[-–—] )?)`)

// entitle writes the title into the heading and any title field.
func (w writer) entitle(doc *markdown.Document, r *record.Record) (edits []source.Edit) {
	title, lead := headingText(w.spec.Title), w.titleLead()
	if f := r.Field(record.TitleKey); f != nil && f.Syntax != record.InSection {
		value := title
		switch f.Syntax {
		case record.InHeader:
			value = w.spec.Title
		case record.InTable:
			value = strings.ReplaceAll(title, "|", `\|`)
		}
		edits = append(edits, style.Fill(doc.Text, *f, w.fieldLead(*f, r)+value))
	}
	if len(doc.Headings) == 0 || doc.Headings[0].Span != r.Heading && !w.asksForTitle(doc.Headings[0]) {
		if edits == nil {
			edits = append(edits, source.Edit{Span: source.At(doc.Header.Span.End), New: "# " + lead + title + "\n\n"})
		}
		return edits
	}
	prompt := doc.Headings[0].TextSpan
	if len(w.recent) == 0 {
		lead = r.Label + ": "
		if m := titlePrompt().FindStringSubmatch(prompt.In(doc.Text)); m != nil {
			lead = m[1] + style.Digits(r.Label) + m[2]
		}
	}
	return append(edits, source.Edit{Span: prompt, New: lead + title})
}

// fieldLead is titleLead for a title field, which may be numbered when the heading is not, or the other way round.
func (w writer) fieldLead(own record.Field, r *record.Record) string {
	if len(w.recent) == 0 {
		if m := titlePrompt().FindStringSubmatch(own.Text); m != nil {
			return m[1] + style.Digits(r.Label) + m[2]
		}
		return ""
	}
	like := w.recent[0]
	f := like.Field(record.TitleKey)
	for _, n := range like.Numbers {
		if f != nil && f.Value.Covers(n.Span) {
			text := w.d.Original(like.File.Path)
			id := strings.TrimLeft(text[f.Value.Start:n.Span.Start], `"'`) + style.Pad(NextNumber(w.d.Snapshot, w.series), n.Span.In(text))
			return id + cmp.Or(style.Leading(text[n.Span.End:f.Value.End], " :.-–—]"), " ")
		}
	}
	return ""
}

// wordLead matches "Decision: ", and not a title that was cut short.
var wordLead = lazy.Regexp(`^\pL+(?:: |：)$`)

// titleLead returns what recent records put before their title, such as "ADR-0012: ".
func (w writer) titleLead() string {
	if len(w.recent) == 0 {
		return ""
	}
	like, text := w.recent[0], w.d.Original(w.recent[0].File.Path)
	if like.IDSpan.Len() == 0 {
		return wordLead().FindString(strings.TrimLeft(strings.TrimSuffix(like.Heading.In(text), like.Title), "# "))
	}
	joint := style.Leading(text[like.IDSpan.End:like.Heading.End], " :.-–—")
	return style.Renumber(like.IDSpan.In(text), like.Numbers[0].Value, NextNumber(w.d.Snapshot, w.series)) + cmp.Or(joint, " ")
}

// numberFields fills the fields that hold the record's number.
func (w writer) numberFields(doc *markdown.Document, r *record.Record) (edits []source.Edit) {
	for _, f := range r.Fields {
		if f.Key != record.IDKey && (f.Key != record.ADRKey || r.Kind() == record.RFC) {
			continue
		}
		value := r.Label
		if r.ID.Stem == "" {
			value = style.Digits(r.Label)
		}
		if len(w.recent) > 0 && w.recent[0].Field(f.Key) != nil {
			like := w.recent[0].Field(f.Key).Text
			if renumbered := style.Renumber(like, w.recent[0].ID.Number, r.ID.Number); renumbered != like {
				value = renumbered
			}
		}
		edits = append(edits, style.Fill(doc.Text, f, value))
	}
	// A site's key, such as nav_order, may count the records too.
	for _, e := range doc.Header.Entries {
		if w.countsRecords(e.Key.In(doc.Text)) && e.Value.Len() > 0 {
			edits = append(edits, source.Edit{Span: e.Value, New: strconv.Itoa(r.ID.Number)})
		}
	}
	return edits
}

// countsRecords reports whether a key that declog does not know holds each recent record's number.
func (w writer) countsRecords(key string) bool {
	if len(w.recent) < 2 || w.d.Config().For(w.series.Dir).Vocabulary.Key(key) != record.OtherKey {
		return false
	}
	return !slices.ContainsFunc(w.recent, func(r *index.Record) bool {
		doc, _ := w.d.Parse(r.File.Path)
		return !slices.ContainsFunc(doc.Header.Entries, func(e markdown.Entry) bool {
			return e.Key.In(doc.Text) == key && e.Value.In(doc.Text) == strconv.Itoa(r.ID.Number)
		})
	})
}
