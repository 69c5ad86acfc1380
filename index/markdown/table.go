package markdown

import "declog/index/source"

// TableHead returns the header row that holds an offset, with the line of dashes under it.
func TableHead(text string, offset int) source.Span {
	return source.Range(source.LineStart(text, offset), source.Line(text, source.NextLine(text, offset)).End)
}
