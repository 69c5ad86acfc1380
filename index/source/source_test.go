package source

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestColumns(t *testing.T) {
	const text = "first\r\nsecond\r😀字 [x](gone.md)"
	offset := strings.Index(text, "gone")
	for unit, column := range map[Unit]int{Bytes: 12, UTF16: 8, Runes: 7} {
		m, want := NewMapper(text, unit), Position{Line: 2, Column: column}
		if got := m.Position(offset); got != want {
			t.Errorf("unit %d: position %v, want %v", unit, got, want)
		}
		if got := m.Offset(Position{Line: 0, Column: 99}); got != len("first") {
			t.Errorf("unit %d: a column past the line is at %d", unit, got)
		}
	}
	if got := NewFileMapper(BOM+"ab", UTF16).Position(len(BOM) + 1); got.Column != 1 {
		t.Errorf("after a BOM: column %d, want 1", got.Column)
	}
}

func FuzzPositions(f *testing.F) {
	f.Add("a😀\r\nb\rc\n", 5, 1, 7)
	f.Fuzz(func(t *testing.T, text string, offset, line, column int) {
		for _, unit := range []Unit{Bytes, UTF16, Runes} {
			m := NewMapper(text, unit)
			if at := m.Offset(Position{Line: line, Column: column}); at < 0 || at > len(text) {
				t.Fatalf("offset %d is outside the text", at)
			}
			onBoundary := offset >= 0 && offset <= len(text) && utf8.ValidString(text[:offset]) && utf8.ValidString(text[offset:]) &&
				(!strings.HasSuffix(text[:offset], "\r") || !strings.HasPrefix(text[offset:], "\n"))
			if got := m.Offset(m.Position(offset)); onBoundary && got != offset {
				t.Fatalf("unit %d: offset %d came back as %d", unit, offset, got)
			}
		}
	})
}

func FuzzApply(f *testing.F) {
	f.Add("abcdef", 1, 2, 4, 4, "x")
	f.Add("abcdef", 1, 4, 3, 5, "")
	f.Fuzz(func(t *testing.T, text string, a, b, c, d int, inserted string) {
		got, err := Apply(text, []Edit{{Range(c, d), inserted}, {Range(a, b), inserted}})
		if 0 <= a && a <= b && b <= c && c <= d && d <= len(text) {
			if want := text[:a] + inserted + text[b:c] + inserted + text[d:]; got != want || err != nil {
				t.Fatalf("got %q, %v; want %q", got, err, want)
			}
		} else if a < c && c < b && err == nil {
			t.Fatalf("overlapping edits gave %q", got)
		}
	})
}

func FuzzDifference(f *testing.F) {
	long := strings.Repeat("ab", 300)
	f.Add(long+"x"+long, long+"yz"+long)
	f.Add(long, long+long)
	f.Add("a", "")
	f.Fuzz(func(t *testing.T, before, after string) {
		e := Difference(before, after)
		if got, err := Apply(before, []Edit{e}); got != after || err != nil {
			t.Fatalf("%+v gave %q, %v", e, got, err)
		}
		if old := e.Span.In(before); old != "" && e.New != "" && (old[0] == e.New[0] || old[len(old)-1] == e.New[len(e.New)-1]) {
			t.Errorf("%+v could be shorter", e)
		}
	})
}
