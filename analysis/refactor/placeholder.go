package refactor

import (
	"slices"
	"strconv"
	"strings"

	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var (
	placeholder = lazy.Regexp(`(?i)(?:\$?\{\{? ?|<|\[)(title|date|number|status|author|owner|yyyy-mm-dd)(?: ?\}\}?|>|\])|\b(yyyy-mm-dd|(?-i:N{3,4}|X{3,4}))\b`)
	// otherDay matches a line whose date is not the day of writing.
	otherDay = lazy.Regexp(`(?i)releas|review|due|until|deadline|format|expir|clos|target|accept|approv|\bby\b|\be\.g\b`)
)

// fillPlaceholders fills a template's placeholders for what is known of the new record, outside the fields that declog knows.
func (w writer) fillPlaceholders(r *index.Record) {
	doc, _ := w.d.Parse(r.File.Path)
	now := w.d.Current(r)
	values := map[string]string{
		"title": w.spec.Title, "number": style.Digits(r.Label), "status": now.Status.Word, "author": w.spec.Owner, "owner": w.spec.Owner,
		"date": style.Date(w.d, w.series, w.d.Today), "yyyy-mm-dd": w.d.Today.Format("2006-01-02"),
	}
	var edits []source.Edit
	// fill returns a text with its placeholders filled. NNNN is the record's own number only in front matter.
	fill := func(text string, inHeader bool) string {
		return placeholder().ReplaceAllStringFunc(text, func(found string) string {
			name := strings.ToLower(strings.Trim(found, "${}<>[] "))
			if inHeader && strings.Trim(name, "nx") == "" && r.ID.Stem == "" {
				name = "number"
			}
			switch value := values[name]; {
			case value == "" || (name == "date" || name == "yyyy-mm-dd") && otherDay().MatchString(text):
				return found
			case inHeader:
				return value
			default:
				return headingText(value)
			}
		})
	}
	for _, e := range doc.Header.Entries {
		name, old := e.Key.In(doc.Text), markdown.Scalar(e.Value.In(doc.Text))
		if w.d.Config().For(r.File.Path).Vocabulary.Key(name) != record.OtherKey || strings.ContainsAny(old, "\r\n") || referringKey().MatchString(name) || otherDay().MatchString(name) {
			continue
		}
		if filled := fill(old, true); filled != old {
			edits = append(edits, style.Fill(doc.Text, record.Field{Syntax: record.InHeader, Name: e.Key, Value: e.Value, Lines: e.Lines}, filled))
		}
	}
	for _, m := range placeholder().FindAllStringIndex(doc.Text, -1) {
		span := source.Range(m[0], m[1])
		line := source.Line(doc.Text, span.Start).In(doc.Text)
		inField := slices.ContainsFunc(now.Fields, func(f record.Field) bool { return f.Key != record.OtherKey && f.Value.Covers(span) })
		if span.Start < doc.Header.Span.End || inField || now.Heading.Covers(span) || doc.InCode(span.Start) || doc.InComment(span.Start) || doc.InLink(span.Start) {
			continue
		}
		if found := span.In(doc.Text); !strings.ContainsAny(found, "dD") || !otherDay().MatchString(line) {
			if filled := fill(found, false); filled != found {
				edits = append(edits, source.Edit{Span: span, New: filled})
			}
		}
	}
	w.d.Edit(r.File.Path, edits...)
}

var (
	// orderKey matches the keys that place a page in a site's menu.
	orderKey = lazy.Regexp(`(?i)^(?:nav_?order|order|weight|sidebar_position|position)$`)
	topicKey = lazy.Regexp(`(?i)^(?:topics|tags|keywords|categories|labels)$`)
	// pageKey matches the keys that give a page its address, or hide it.
	pageKey = lazy.Regexp(`(?i)^(?:slug|permalink|url|aliases|redirect_from|sidebar_label|linktitle|nav_exclude|search_exclude|draft|unlisted|hidden|published)$`)
)

// disinherit changes the settings that are the template's own as a page, unless recent records have the same.
func (w writer) disinherit(doc *markdown.Document, _ *record.Record) (edits []source.Edit) {
	for _, e := range doc.Header.Entries {
		key, lines := e.Key.In(doc.Text), doc.Text[e.Lines.Start:e.Value.End]
		uses := w.count(func(other *markdown.Document) bool { return strings.Contains(other.Header.Body.In(other.Text), lines) })
		switch {
		case e.Value.Len() == 0 || uses > 1 && uses == len(w.recent):
		case orderKey().MatchString(key):
			edits = append(edits, source.Edit{Span: e.Value, New: strconv.Itoa(w.nextPosition(key))})
		case topicKey().MatchString(key):
			edits = append(edits, source.Edit{Span: source.Range(e.Key.End, e.Value.End), New: ": []"})
		case pageKey().MatchString(key) && !placeholder().MatchString(lines):
			edits = append(edits, source.Edit{Span: source.Range(e.Lines.Start, source.NextLine(doc.Text, e.Lines.End))})
		}
	}
	return edits
}

// nextPosition returns the new record's value for a key that orders pages: as far from its number as the newest record's is.
func (w writer) nextPosition(key string) int {
	next := NextNumber(w.d.Snapshot, w.series)
	for _, r := range w.recent {
		doc, _ := w.d.Parse(r.File.Path)
		for _, e := range doc.Header.Entries {
			if n, err := strconv.Atoi(e.Value.In(doc.Text)); err == nil && e.Key.In(doc.Text) == key {
				return n + next - r.ID.Number
			}
		}
	}
	return next
}
