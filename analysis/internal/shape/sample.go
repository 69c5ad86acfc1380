package shape

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A Sample is a record, or a template, that was read in full.
type Sample struct {
	*index.Record
	Doc        *markdown.Document
	isTemplate bool
}

// read passes over a file that has changed since it was indexed.
func (sh *Shape) read(records []*index.Record) (samples []*Sample) {
	for _, r := range records {
		if reading, err := sh.s.Read(r.File); err == nil {
			samples = append(samples, &Sample{Record: reading.InFull(r), Doc: reading.Doc})
		}
	}
	return samples
}

func (s *Sample) title() string { return cmp.Or(s.TitleSpan.In(s.Doc.Text), s.Title) }

func (s *Sample) slug() string {
	if !s.Form.OwnsFile() {
		return ""
	}
	_, words := splitName(s.Record)
	return words
}

// number returns the number that the record would be cited by.
func (s *Sample) number() (int, bool) {
	if n, err := strconv.Atoi(serialOf(s.Record)); err == nil {
		return n, true
	}
	return record.Serial(s.Label, s.ID.Number), s.ID.Stem == ""
}

// pattern returns a text of the sample with placeholders for its facts.
func (s *Sample) pattern(text string) Pattern {
	if s.isTemplate {
		return fromTemplate(text)
	}
	return s.generalise(text)
}

// parts returns all that the sample may share with another record, in order: its title, its fields and
// sections, and any block of HTML above them.
func (s *Sample) parts() (parts []Part) {
	text := s.Doc.Text
	for _, own := range s.Parts {
		part := Part{Example: Example{own.Field, text}, Level: own.Level, sample: s}
		if isOwn(own.Key) {
			if i := slices.IndexFunc(s.Fields, func(f record.Field) bool { return f.Name == own.Name }); i >= 0 {
				part.Value = s.Fields[i].Value // in a section, only one line is the value
			}
		}
		part.Pattern = s.valuePattern(own)
		parts = append(parts, part)
	}
	if s.TitleSpan.Len() > 0 && !s.Form.HasColumns() {
		lines := source.Range(s.Heading.Start, max(s.Doc.BlocksIn(s.Heading)[0].Span.End, source.Line(text, s.TitleSpan.End).End))
		if !s.Form.HasAddress() {
			lines = s.itemLine()
		}
		f := record.Field{Key: record.TitleKey, Syntax: record.InTitle, Lines: lines, Name: source.At(lines.Start), Value: lines}
		parts = append(parts, Part{Example: Example{f, text}, Pattern: s.titlePattern(lines), sample: s})
	}
	for _, b := range s.Doc.BlocksIn(s.Span) {
		if slices.ContainsFunc(s.Parts, func(part record.Part) bool { return part.Level > 0 && part.Lines.Start <= b.Span.Start }) {
			break
		}
		if span := b.Span.Trim(text); b.Kind == markdown.HTML || b.Kind == markdown.Paragraph && isCode().MatchString(span.In(text)) {
			f := record.Field{Key: record.OtherKey, Syntax: record.InProse, Lines: span, Name: source.At(span.Start), Value: span}
			parts = append(parts, Part{Example: Example{f, text}, Pattern: s.pattern(span.In(text)), sample: s})
		}
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return a.Name.Start - b.Name.Start })
	return parts
}

// itemLine returns an item's first line, without any prose that follows its title.
func (s *Sample) itemLine() source.Span {
	rest := source.Range(s.TitleSpan.End, s.Heading.End)
	isFact := func(f record.Field) bool { return f.Syntax == record.InTitle && rest.Covers(f.Value) }
	if slices.ContainsFunc(s.Fields, isFact) || s.Date.Found() && rest.Covers(s.Date.Span) || s.IDSpan.Len() > 0 && rest.Covers(s.IDSpan) {
		return s.Heading
	}
	return source.Range(s.Heading.Start, rest.End-len(strings.TrimLeft(rest.In(s.Doc.Text), "*_~.。")))
}

// isCode matches what a site runs: an import, a component or a table of contents.
var isCode = lazy.Regexp(`^(?:import .* from |<[A-Z]\w*[ />]|\{[%{:]|\[TOC\]$)`)

// titleLead matches what a template has before its title, such as "ADR-NNNN: ".
var titleLead = lazy.Regexp(`(?i)^((?:adr|rfc)[- ]?|[a-z]{1,4}-)?(?:(n+|x+|0+)|number|\{[^}]*\}|<[^>]*>)([.:]? (?:[-–—] )?)`)

// titlePattern returns the lines that give the title, without any remark, tag or emphasis that is this record's own.
func (s *Sample) titlePattern(lines source.Span) Pattern {
	text := s.Doc.Text
	before, after := text[lines.Start:s.TitleSpan.Start], text[s.TitleSpan.End:lines.End]
	if s.isTemplate {
		heading := s.Doc.Headings[s.Doc.BlocksIn(s.Heading)[0].Heading].TextSpan
		return Pattern(text[lines.Start:heading.Start]) + leadPattern(heading.In(text)) + "{title}" + Pattern(text[heading.End:lines.End])
	}
	if line := source.Line(text, s.TitleSpan.Start); line.Start > s.Heading.End { // fields may stand between
		before = s.Heading.In(text) + blankAbove(text, line.Start) + text[line.Start:s.TitleSpan.Start]
	}
	for _, f := range s.Fields {
		if f.Syntax == record.InTitle {
			before, after = strings.Replace(before, f.Value.In(text), "{status}", 1), strings.Replace(after, f.Value.In(text), "{status}", 1)
		}
	}
	fixed := func(text string) Pattern {
		if date := record.ParseDate(text, source.Range(0, len(text))); date.Found() {
			text = text[:date.Span.Start] + "{date}" + timeOfDay().ReplaceAllString(text[date.Span.End:], "")
		}
		return s.generalise(strings.NewReplacer("~~", "", "[x]", "[ ]", "[X]", "[ ]", "\r\n", "\n").Replace(text))
	}
	return fixed(before) + "{title}" + fixed(after)
}

var timeOfDay = lazy.Regexp(`^[T ]\d\d?:\d\d(?::\d\d)?`)

// leadPattern returns what a template's title has before the title itself.
func leadPattern(title string) Pattern {
	m := titleLead().FindStringSubmatch(title)
	if m == nil {
		return ""
	}
	return Pattern(m[1] + numberLike(strings.Repeat("0", len(m[2]))) + m[3])
}

// blankAbove returns the line ends between a line and the last text above it: one, or two for any blank lines.
func blankAbove(text string, lineStart int) string {
	if above := source.Line(text, max(lineStart-1, 0)); strings.Trim(above.In(text), " \t>") == "" {
		return "\n\n"
	}
	return "\n"
}

var bareLabel = lazy.Regexp(`^[*_]*\pL[\pL /-]{0,24}[*_]*:[*_]*$`)

// labelsIn returns the lines that divide a section, such as "Positive:" and "Tradeoffs:", if it has several.
func (s *Sample) labelsIn(section source.Span) string {
	var labels []string
	for _, b := range s.Doc.BlocksIn(section) {
		if b.Kind == markdown.Paragraph && b.Depth == 0 && bareLabel().MatchString(b.Lines[0].In(s.Doc.Text)) {
			labels = append(labels, b.Lines[0].In(s.Doc.Text))
		}
	}
	if len(labels) < 2 {
		return ""
	}
	return strings.Join(labels, "\n\n")
}

var numberedTitle = lazy.Regexp(`^\D{0,24}\d+[\]:.–— -]+`)

// valuePattern returns a field's value with placeholders, or "" for a section.
func (s *Sample) valuePattern(part record.Part) Pattern {
	value := part.Value.In(s.Doc.Text)
	if part.Syntax == record.InHeader {
		value = markdown.Scalar(value)
	}
	switch {
	case part.Syntax == record.InSection && s.isTemplate:
		return ""
	case part.Syntax == record.InSection:
		return Pattern(cmp.Or(s.labelsIn(part.Value), part.Opener.In(s.Doc.Text)))
	case part.Syntax == record.InHeader && (strings.HasPrefix(value, "[") || strings.HasPrefix(value, "- ")) && part.Key == record.OtherKey:
		if word := s.Status.Word; word != "" && !s.isTemplate { // as in "tags: [Accepted]"
			value = strings.ReplaceAll(value, word, "{status}")
		}
		return Pattern(value)
	case part.Key == record.TitleKey && s.isTemplate:
		return leadPattern(value) + "{title}"
	case part.Key == record.TitleKey:
		if lead := s.generalise(numberedTitle().FindString(value)); lead.Has("number") {
			return lead + "{title}"
		}
		if lead, _, ok := strings.Cut(value, ": "); ok && !strings.Contains(s.Title, lead+":") && !strings.Contains(lead, " ") {
			return Pattern(lead) + ": {title}"
		}
		return "{title}"
	case s.isTemplate && (part.Syntax == record.InHeader || part.Key == record.IDKey || part.Key == record.ADRKey):
		if otherDay().MatchString(part.Name.In(s.Doc.Text)) {
			return ""
		}
		return numberBlanks(fromTemplate(value))
	}
	return s.pattern(value)
}
