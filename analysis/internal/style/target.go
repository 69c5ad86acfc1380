package style

// This file writes the words of a relation: its phrase, and its list of targets.

import (
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Unrelate takes one target out of a field of relations, and the field with it if that was the last.
func Unrelate(d *edit.Draft, r *index.Record, rel record.Relation) {
	file, host := r.File.Path, r.HostOf(rel)
	text, span := d.Text(file), rel.Target.Span
	others := slices.DeleteFunc(slices.Clone(r.Relations), func(other record.Relation) bool {
		return other.Target.Span == span || !host.Value.Covers(other.Target.Span)
	})
	// The text between two targets closes one and opens the next, whatever the list's quotes and marks.
	switch next := slices.IndexFunc(others, func(other record.Relation) bool { return other.Target.Span.Start > span.Start }); {
	case next >= 0:
		span.End = others[next].Target.Span.Start
	case len(others) > 0:
		span.Start = others[len(others)-1].Target.Span.End
	case host.Syntax == record.InHeader || host.Syntax == record.InLine && !strings.Contains(host.Lines.In(text), "·"):
		span = source.Range(host.Lines.Start, source.NextLine(text, host.Lines.End))
	default:
		span = host.Value
	}
	d.Replace(file, span, "")
}

// fillLike is Fill, in quotes or as a list where the log writes the field so.
func fillLike(d *edit.Draft, r *index.Record, f record.Field, value string) source.Edit {
	sample, ok := shape.Of(d.Snapshot, r.Series).Field(r.Form, func(s record.Field) bool {
		return s.Key == f.Key && s.Syntax == record.InHeader && !record.IsVacant(s.Text)
	})
	own := d.InFull(r).Doc.Text
	if !ok || f.Syntax != record.InHeader {
		return Fill(own, f, value)
	}
	start := afterColon(own, f)
	if f.Value.Len() == 0 {
		return source.Edit{Span: Fill(own, f, value).Span, New: headerValue(sample.File, sample.Field, value)}
	}
	return source.Edit{Span: source.Range(start, f.Value.End), New: headerValue(sample.File, sample.Field, value)}
}

// appendTarget adds to a list of targets, as its last one is written.
func appendTarget(text string, last record.Relation, target string) source.Edit {
	span := last.Target.Span
	line := source.Line(text, span.Start)
	lead := text[line.Start:span.Start]
	opening, closing := "", ""
	if end := strings.TrimLeft(Trailing(lead, "\"'[`"), "["); end != "" && strings.HasPrefix(text[span.End:], end) {
		opening, closing = end, end
	}
	listEnds := strings.HasPrefix(strings.TrimLeft(text[span.End+len(closing):], ", \r\n"), "]")
	inList := (strings.Contains(lead, "[") || listEnds) && (last.Target.Link == nil || opening != "" && last.Target.Link.Kind == markdown.InHeader)
	target = FitAt(text, span.Start, target)
	switch item := bullet().FindString(lead); {
	case len(item)+len(opening) == len(lead) && strings.TrimSpace(item) != "":
		return source.Edit{Span: source.At(line.End), New: "\n" + lead + target + closing}
	case inList || opening == "`":
		return source.Edit{Span: source.At(span.End + len(closing)), New: ", " + opening + target + closing}
	}
	return source.Edit{Span: source.At(span.End), New: ", " + target}
}

// statusPhrase returns a status word and what joins it to a target, such as "Resolved" and " → ".
func statusPhrase(d *edit.Draft, r *index.Record, relation record.RelationType, sample index.Edge, hasSample bool) (word, joint string) {
	phrase := ""
	if relation == record.ResolvedBy {
		phrase = d.Config().For(r.File.Path).BacklinkPhrase
	}
	if phrase == "" && hasSample && shape.OpensStatus(sample) {
		if phrase = shape.Of(d.Snapshot, r.Series).Phrase(sample); strings.ContainsAny(phrase, "0123456789(") || len(record.Words(phrase)) > 2 {
			phrase = ""
		}
	}
	language := shape.LanguageOf(d.Snapshot, r)
	switch word = Word(d.Snapshot, r, relation.Ending()); {
	case phrase != "":
	case relation == record.ResolvedBy:
		return word, " → "
	default:
		phrase = shape.CaseLike(language.Phrase(relation), word)
	}
	phrase = strings.TrimSpace(phrase)
	words := record.Words(phrase)
	if len(words) == 0 || !strings.HasPrefix(phrase, words[0]) {
		return word, " " + phrase + " "
	}
	return words[0], phrase[len(words[0]):] + " "
}
