package source

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A Unit is what a column counts.
type Unit int

// The units of LSP's three position encodings.
const (
	Bytes Unit = iota
	UTF16
	Runes
)

// A Position is a line and a column, both from 0.
type Position struct{ Line, Column int }

// A Mapper converts between the offsets and the positions of one text.
type Mapper struct {
	text  string
	unit  Unit
	lines []int
}

// NewMapper maps an editor's buffer, in which every character has a position.
func NewMapper(text string, unit Unit) *Mapper {
	lines := make([]int, 1, strings.Count(text, "\n")+1)
	hasCR := strings.Contains(text, "\r")
	for at := 0; ; {
		n := strings.IndexByte(text[at:], '\n')
		if hasCR {
			n = strings.IndexAny(text[at:], "\r\n")
		}
		if n < 0 {
			return &Mapper{text: text, unit: unit, lines: lines}
		}
		if at += n + 1; !strings.HasPrefix(text[at-1:], "\r\n") {
			lines = append(lines, at)
		}
	}
}

// NewFileMapper maps a file on disk, whose BOM no editor shows.
func NewFileMapper(text string, unit Unit) *Mapper {
	m := NewMapper(text, unit)
	m.lines[0] = Start(text)
	return m
}

// Text returns the text that m maps.
func (m *Mapper) Text() string { return m.text }

// Position returns the position of offset, clamped to the text.
func (m *Mapper) Position(offset int) Position {
	offset = min(max(offset, m.lines[0]), len(m.text))
	line, exact := slices.BinarySearch(m.lines, offset)
	if !exact {
		line--
	}
	before := m.text[m.lines[line]:offset]
	switch m.unit {
	case Bytes:
		return Position{Line: line, Column: len(before)}
	case Runes:
		return Position{Line: line, Column: utf8.RuneCountInString(before)}
	}
	column := 0
	for _, r := range before {
		column += utf16.RuneLen(r)
	}
	return Position{Line: line, Column: column}
}

// Offset returns the offset of p. As in LSP, a position past the end of a line or of the
// text means that end. One inside a character means the character's start.
func (m *Mapper) Offset(p Position) int {
	if p.Line >= len(m.lines) {
		return len(m.text)
	}
	offset := m.lines[max(p.Line, 0)]
	for left := p.Column; offset < len(m.text); {
		r, size := utf8.DecodeRuneInString(m.text[offset:])
		switch m.unit {
		case Bytes:
			left -= size
		case UTF16:
			left -= utf16.RuneLen(r)
		case Runes:
			left--
		}
		if left < 0 || r == '\n' || r == '\r' {
			break
		}
		offset += size
	}
	return offset
}
