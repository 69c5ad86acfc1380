// Package source locates and edits text by byte offset.
package source

import "strings"

// BOM is the byte order mark. It stays in a file's text, so offsets count it.
const BOM = "\uFEFF"

// A Span is the bytes from Start up to End.
type Span struct{ Start, End int }

// At returns the empty span at offset.
func At(offset int) Span { return Span{Start: offset, End: offset} }

// Range returns the span from start up to end.
func Range(start, end int) Span { return Span{Start: start, End: end} }

// In returns the part of text that s covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Len returns the number of bytes in s.
func (s Span) Len() int { return s.End - s.Start }

// Shift returns s moved by n bytes.
func (s Span) Shift(n int) Span { return Span{Start: s.Start + n, End: s.End + n} }

// Has reports whether the byte at offset is in s.
func (s Span) Has(offset int) bool { return s.Start <= offset && offset < s.End }

// Touches reports whether a cursor at offset is in s or at its end.
func (s Span) Touches(offset int) bool { return s.Start <= offset && offset <= s.End }

// Covers reports whether all of other is in s.
func (s Span) Covers(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Meets reports whether the spans overlap or adjoin.
func (s Span) Meets(other Span) bool { return s.Start <= other.End && other.Start <= s.End }

// Trim returns s without the white space at its ends.
func (s Span) Trim(text string) Span {
	for s.Start < s.End && isSpace(text[s.End-1]) {
		s.End--
	}
	for s.Start < s.End && isSpace(text[s.Start]) {
		s.Start++
	}
	return s
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// A Location is a span of a file, whose path is relative to the workspace root.
type Location struct {
	Path string
	Span Span
}

// Start returns the offset of the first byte after any BOM.
func Start(text string) int { return len(text) - len(strings.TrimPrefix(text, BOM)) }

// Line returns the line that holds offset, without its line end or a BOM.
func Line(text string, offset int) Span {
	if offset > 0 && strings.HasPrefix(text[offset-1:], "\r\n") {
		offset--
	}
	line := Range(LineStart(text, offset), offset)
	for line.End < len(text) && !isLineEnd(text[line.End]) {
		line.End++
	}
	return line
}

// LineStart returns the offset after the last line end before offset, or after any BOM.
func LineStart(text string, offset int) int {
	for offset > 0 && !isLineEnd(text[offset-1]) {
		offset--
	}
	return max(offset, Start(text))
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// NextLine returns the start of the line after the one that holds offset, or the end of text.
func NextLine(text string, offset int) int {
	end := offset
	for end < len(text) && !isLineEnd(text[end]) {
		end++
	}
	if strings.HasPrefix(text[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(text))
}

// Newline returns the line end that text uses, going by its first line.
func Newline(text string) string {
	if end := text[Line(text, 0).End:NextLine(text, 0)]; end != "" {
		return end
	}
	return "\n"
}

// Clip cuts a text to at most n characters, the last of which is then an ellipsis.
func Clip(text string, n int) string {
	if runes := []rune(text); len(runes) > n {
		return string(runes[:n-1]) + "…"
	}
	return text
}
