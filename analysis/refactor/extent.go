package refactor

import (
	"slices"
	"strings"

	"declog/analysis/internal/style"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var fileLevelLine = lazy.Regexp(`^(?:\s*\[[^\]]+\]:|<!--\s*declog-ignore-file\b)`)

// preamble matches a line that only anchors or silences what follows it.
var preamble = lazy.Regexp(`(?i)^(?:\s*(?:<!--\s*declog-ignore\b[^>]*-->|<(?:a|span|div)\s[^>]*\b(?:id|name)=[^>]*>\s*(?:</(?:a|span|div)>)?))+\s*$`)

// Extent returns the text that moves with a record, from any anchors and ignore comments just above
// it. A closing rule, a footer after it, and link definitions at its end belong to the file.
func Extent(doc *markdown.Document, r *record.Record) source.Span {
	span := r.Span
	if r.Form.HasColumns() {
		return span
	}
	if span.End < len(doc.Text) {
		span.End = preambleStart(doc, span.End)
	}
	if rule, ok := closingRule(doc, r, span); ok {
		span.End = rule
	}
	for {
		last := source.Line(doc.Text, span.Trim(doc.Text).End)
		if last.Start <= span.Start || doc.InCode(last.Start) || !fileLevelLine().MatchString(last.In(doc.Text)) {
			return source.Range(preambleStart(doc, span.Start), last.End)
		}
		span.End = last.Start
	}
}

// preambleStart returns the start of the anchors and ignore comments above the line at an offset.
func preambleStart(doc *markdown.Document, offset int) int {
	for {
		above := source.Line(doc.Text, len(strings.TrimRight(doc.Text[:offset], " \t\r\n")))
		if line := above.In(doc.Text); above.Start >= offset || !preamble().MatchString(line) || fileLevelLine().MatchString(line) || doc.InCode(above.Start) {
			return offset
		}
		offset = above.Start
	}
}

// maxFooter is how many blocks may follow a rule for it still to close a record.
const maxFooter = 3

// closingRule returns the start of the rules that end a record, but for a short footer.
func closingRule(doc *markdown.Document, r *record.Record, span source.Span) (start int, found bool) {
	blocks := doc.BlocksIn(span)
	for i := len(blocks) - 1; i > 0 && blocks[i].Depth == 0; i-- {
		b := blocks[i]
		if b.Kind == markdown.Rule && !b.Quoted {
			start, found = b.Span.Start, true
			continue
		}
		holdsField := slices.ContainsFunc(r.Fields, func(f record.Field) bool { return f.Key != record.OtherKey && b.Span.Meets(f.Value) })
		inFooter := (b.Kind == markdown.Paragraph || b.Kind == markdown.HTML) && i >= len(blocks)-maxFooter
		if found || holdsField || !inFooter {
			break
		}
	}
	return start, found
}

// separator returns what a file puts between records: a blank line, or a rule as well.
func separator(doc *markdown.Document, run []*record.Record) string {
	if run[0].Form.HasColumns() {
		return "\n"
	}
	for i := len(run) - 1; i > 0; i-- {
		if gap := doc.Text[Extent(doc, run[i-1]).End:Extent(doc, run[i]).Start]; isSeparator(gap) {
			return gap
		}
	}
	return "\n\n"
}

func isSeparator(gap string) bool { return strings.Trim(gap, "-*_ \t\r\n") == "" }

// removals returns the edits that take extents out of a document.
func removals(doc *markdown.Document, extents []source.Span) (edits []source.Edit) {
	var joined []source.Span
	for _, span := range slices.SortedFunc(slices.Values(extents), func(a, b source.Span) int { return a.Start - b.Start }) {
		if last := len(joined) - 1; last >= 0 && isSeparator(doc.Text[joined[last].End:span.Start]) {
			joined[last].End = span.End
		} else {
			joined = append(joined, span)
		}
	}
	for _, span := range joined {
		edits = append(edits, source.Edit{Span: withSeparator(doc, span)})
	}
	return edits
}

// withSeparator widens a span over the blank lines before it, and over a rule that would be left parting nothing.
func withSeparator(doc *markdown.Document, span source.Span) source.Span {
	text := doc.Text
	above, below := doc.BlocksIn(source.Range(0, span.Start)), doc.BlocksIn(source.Range(span.End, len(text)).Trim(text))
	ruleAbove := len(above) > 0 && above[len(above)-1].Kind == markdown.Rule && isSeparator(text[above[len(above)-1].Span.Start:span.Start])
	ruleBelow := len(below) > 0 && below[0].Kind == markdown.Rule && isSeparator(text[span.End:below[0].Span.End])
	switch {
	case ruleAbove && (ruleBelow || len(below) == 0):
		span.Start = above[len(above)-1].Span.Start
	case ruleBelow && len(below) > 1 && below[1].Kind == markdown.HeadingBlock:
		span.End = source.Line(text, below[0].Span.Start).End
	}
	if strings.Trim(text[:span.Start], source.BOM+" \t\r\n") == "" {
		return source.Range(span.Start, span.End+len(style.Leading(text[span.End:], "\r\n")))
	}
	return source.Range(style.End(text[:span.Start]), span.End)
}
