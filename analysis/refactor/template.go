package refactor

import (
	"path"
	"slices"
	"strings"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// template returns the text of the log's template for the new record's kind, with its links written for file.
func (w writer) template(file string) string {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		outside := dir != w.series.Dir && w.d.LogAt(path.Join(dir, "_")) != w.series.Log
		for _, name := range w.templatesIn(dir, outside) {
			page := w.d.Page(path.Join(dir, name))
			if page != nil && page.Unreadable == "" && len(page.Headings) > 0 && w.suitsKind(name, outside) {
				return w.copyTemplate(page.Path, file)
			}
		}
		if outside || dir == "." {
			return ""
		}
	}
}

// templatesIn returns the templates in a folder and, within the log, in its template folders.
func (w writer) templatesIn(dir string, outside bool) (names []string) {
	for _, name := range w.d.List(dir) {
		switch folder, isFolder := strings.CutSuffix(name, "/"); {
		case !record.IsTemplateName(folder):
		case !isFolder:
			names = append(names, name)
		case !outside:
			for _, inner := range w.d.List(path.Join(dir, folder)) {
				names = append(names, name+inner)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !record.IsMarkdown(name) })
}

// copyTemplate leaves out any instructions above a "# Title" heading. Links to the template's
// own headings lead to those of the copy.
func (w writer) copyTemplate(template, file string) string {
	doc, _ := w.d.Parse(template)
	kept := source.Range(0, len(doc.Text))
	if i := slices.IndexFunc(doc.Headings, w.asksForTitle); i >= 0 && doc.Header.Span.Len() == 0 {
		kept.Start = doc.Headings[i].Span.Start
	}
	return rebase(w.d, doc, kept, file, relocation{paths: map[string]string{template: file}})
}

func (w writer) asksForTitle(h markdown.Heading) bool {
	return h.Level == 1 && w.d.Config().For(w.series.Dir).Vocabulary.Key(h.Text) == record.TitleKey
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

// clearPrompts empties the fields whose sample values would otherwise be read as this record's.
func (w writer) clearPrompts(doc *markdown.Document, r *record.Record) (edits []source.Edit) {
	for _, f := range r.Fields {
		calendar := f.Key == record.CommentsCloseKey || f.Key == record.ReviewedKey || f.Key == record.ReviewByKey
		inherited := f.Key == record.OwnerKey && w.spec.Owner == "" && !record.IsPlaceholder(f.Text)
		claims := slices.ContainsFunc(r.Relations, func(claim record.Relation) bool { return f.Value.Covers(claim.Target.Span) })
		prompts := f.Syntax == record.InHeader && f.Text != "[]"
		switch {
		case f.Key == record.StatusKey && f.Syntax == record.InSection:
			edits = append(edits, source.Edit{Span: source.Range(doc.BlocksIn(f.Name)[0].Span.End, f.Lines.End)})
		case f.Value.Len() == 0:
		case calendar, inherited, isRelation(f.Key) && (claims || prompts):
			edits = append(edits, source.Edit{Span: source.Range(len(strings.TrimRight(doc.Text[:f.Value.Start], " \r\n")), f.Value.End)})
		}
	}
	return edits
}

func isRelation(key record.Key) bool { return record.RelationType(key).Inverse() != "" }

// unlinkPrompts turns a template's sample links, which lead nowhere, into text.
func (w writer) unlinkPrompts(doc *markdown.Document, _ *record.Record) (edits []source.Edit) {
	done := 0
	for _, l := range doc.Links {
		if exists, _ := w.d.Stat(w.d.Follow(&l)); l.Kind == markdown.Inline && l.Local() && l.PathPart() != "" && !exists && l.Span.Start >= done {
			edits, done = append(edits, source.Edit{Span: l.Span, New: l.Text}), l.Span.End
		}
	}
	return edits
}

// blankSampleIDs turns a template's sample ids, which name no record, into the likes of ADR-NNNN.
func (w writer) blankSampleIDs(doc *markdown.Document, r *record.Record) (edits []source.Edit) {
	for _, m := range record.FindMentions(doc.Text, source.Range(0, len(doc.Text))) {
		if m.ID.Prefix != w.series.Prefix || m.Span.Meets(r.Heading) || doc.InLink(m.Span.Start) || len(w.d.Numbered(w.series, m.ID)) > 0 {
			continue
		}
		n := len(style.Digits(m.Span.In(doc.Text)))
		edits = append(edits, source.Edit{Span: source.Range(m.Span.End-n, m.Span.End), New: strings.Repeat("N", n)})
	}
	return edits
}
