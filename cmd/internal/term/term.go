// Package term writes for a terminal: in colour where that is wanted, and with no control codes from a file.
package term

import (
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// A Style is an SGR code.
type Style string

// The styles in use.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "1;31"
	Green  Style = "32"
	Yellow Style = "1;33"
	Blue   Style = "1;34"
	Cyan   Style = "36"
)

// A Palette paints text, or leaves it plain.
type Palette bool

// PaletteFor returns a palette that paints only on a terminal, and not when NO_COLOR is set.
func PaletteFor(w io.Writer) Palette {
	return Palette(os.Getenv("NO_COLOR") == "" && takesCodes(w))
}

// takesCodes reports whether a writer is a terminal that acts on control codes.
func takesCodes(w io.Writer) bool {
	return IsTerminal(w) && os.Getenv("TERM") != "dumb" && enableCodes(w.(*os.File))
}

// IsTerminal reports whether a reader or a writer is a terminal.
func IsTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Paint returns text in a style.
func (p Palette) Paint(style Style, text string) string {
	if !p || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Plain returns text as one line that cannot move the cursor or reorder what is around it.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// PlainLines is Plain for each line of a text, whose tabs it keeps.
func PlainLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for j := range cells {
			cells[j] = Plain(cells[j])
		}
		lines[i] = strings.Join(cells, "\t")
	}
	return strings.Join(lines, "\n")
}

// Width returns the columns that text takes.
func Width(text string) (columns int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// Diff returns a patch for reading, with its added and removed lines painted.
func (p Palette) Diff(patch string) string {
	lines := strings.Split(PlainLines(patch), "\n")
	for i, line := range lines {
		if style, ok := map[string]Style{"+": Green, "-": Red, "@": Cyan, "d": Bold}[line[:min(len(line), 1)]]; ok {
			lines[i] = p.Paint(style, line)
		}
	}
	return strings.Join(lines, "\n")
}
