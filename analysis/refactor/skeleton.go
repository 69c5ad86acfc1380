package refactor

import (
	"slices"
	"strings"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// skeleton returns a recent record without its content: its metadata, and the sections that its peers share.
func (w writer) skeleton() string {
	if len(w.recent) == 0 {
		return w.firstSkeleton()
	}
	like := slices.MaxFunc(w.recent, func(a, b *index.Record) int { return w.commonHeadings(a) - w.commonHeadings(b) })
	doc, _ := w.d.Parse(like.File.Path)
	var parts []string
	if doc.Header.Span.Len() > 0 {
		parts = append(parts, w.bareHeader(doc, like))
	}
	inList := false
	for _, b := range doc.Blocks {
		lines := w.bareBlock(doc, like, b)
		if lines == nil {
			continue
		}
		if text := strings.Join(lines, "\n"); inList && b.OpensItem {
			parts[len(parts)-1] += "\n" + text
		} else {
			parts = append(parts, text)
		}
		inList = b.Depth > 0
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// firstSkeleton is for a series with no record to copy.
func (w writer) firstSkeleton() string {
	header, sections := "status:\ndate:\n", "## Context\n\n## Decision\n\n## Consequences\n"
	if w.series.Kind() == record.RFC {
		sections = "## Summary\n\n## Motivation\n\n## Proposal\n\n## Open questions\n"
	}
	if w.startsStrict() {
		header = string(w.series.Kind()) + ":\n" + header + "owner:\n"
	}
	return "---\n" + header + "---\n\n# Title\n\n" + sections
}

// startsStrict reports whether a new series stands beside a strict one.
func (w writer) startsStrict() bool {
	strict := func(s *index.Series) bool { return w.d.Habits(s).Strict }
	return w.spec.RFC != nil && strict(w.spec.RFC.Series) || slices.ContainsFunc(w.series.Log.Series, strict)
}

// bareHeader keeps a record's own fields, and the settings that all recent records share, such as a site's layout.
func (w writer) bareHeader(doc *markdown.Document, like *index.Record) string {
	var lines []string
	done := doc.Header.Body.Start
	for _, e := range doc.Header.Entries {
		for between := range strings.Lines(doc.Text[done:e.Lines.Start]) {
			if table := strings.TrimSpace(between); doc.Header.TOML && (table == "[params]" || table == "[extra]") {
				lines = append(lines, table)
			}
		}
		line := e.Lines.In(doc.Text)
		done = e.Lines.End
		uses := w.count(func(other *markdown.Document) bool { return strings.Contains(other.Header.Body.In(other.Text), line) })
		key := w.d.Config().For(like.File.Path).Vocabulary.Key(e.Key.In(doc.Text))
		setting := key == record.OtherKey && uses == len(w.recent) && uses > 1
		vacant := isRelation(key) && e.Value.Len() == 0
		if setting || vacant || w.countsRecords(e.Key.In(doc.Text)) {
			lines = append(lines, line)
		} else if holdsOwnField(doc, like, e.Lines) { // without its comment, which is about the old value
			lines = append(lines, doc.Text[e.Lines.Start:e.Value.End])
		}
	}
	fence := "---"
	if doc.Header.TOML {
		fence = "+++"
	}
	return doc.Text[:doc.Header.Body.Start] + strings.Join(append(lines, fence), "\n")
}

// bareBlock returns the lines of a block that belong in a skeleton.
func (w writer) bareBlock(doc *markdown.Document, like *index.Record, b markdown.Block) (lines []string) {
	text := doc.Text
	switch holdsField := holdsOwnField(doc, like, b.Span); {
	case b.Kind == markdown.HeadingBlock:
		if h := doc.Headings[b.Heading]; h.Span == like.Heading || holdsField || w.isCommon(h) {
			lines = append(lines, b.Span.In(text))
		}
	case b.Kind == markdown.Paragraph:
		for _, line := range b.Lines {
			if holdsOwnField(doc, like, line) {
				lines = append(lines, source.Line(text, line.Start).In(text))
			}
		}
	case b.Kind == markdown.Table && holdsField:
		lines = append(lines, tableHead(text, b.Rows[0].Span).In(text))
		for _, row := range b.Rows[1:] {
			if len(b.Rows) == 2 || holdsOwnField(doc, like, row.Span) {
				lines = append(lines, row.Span.In(text))
			}
		}
	}
	return lines
}

// tableHead returns a table's header row with the line of dashes under it.
func tableHead(text string, header source.Span) source.Span {
	return source.Range(header.Start, source.Line(text, source.NextLine(text, header.End)).End)
}

// ownKeys are the fields that every record has a value of its own for.
var ownKeys = []record.Key{record.StatusKey, record.DateKey, record.OwnerKey, record.TitleKey, record.IDKey, record.ADRKey}

func holdsOwnField(doc *markdown.Document, r *index.Record, span source.Span) bool {
	return slices.ContainsFunc(r.Fields, func(f record.Field) bool {
		inSentence := f.Syntax >= record.InProse && f.Value != span.Trim(doc.Text)
		return span.Has(f.Name.Start) && slices.Contains(ownKeys, f.Key) && f.Syntax != record.InBadge && !inSentence
	})
}

// isCommon reports whether most recent records have a heading. Of a lone record, only the main ones count.
func (w writer) isCommon(h markdown.Heading) bool {
	uses := w.count(func(other *markdown.Document) bool { _, ok := other.Anchor(h.Slug); return ok })
	return 2*uses > len(w.recent) && (h.Level <= 2 || len(w.recent) > 1)
}

func (w writer) commonHeadings(r *index.Record) (n int) {
	for _, h := range r.File.Headings {
		if w.isCommon(h) {
			n++
		}
	}
	return n
}

// count returns how many recent records pass a test.
func (w writer) count(has func(*markdown.Document) bool) (n int) {
	for _, r := range w.recent {
		if doc, _ := w.d.Parse(r.File.Path); has(doc) {
			n++
		}
	}
	return n
}
