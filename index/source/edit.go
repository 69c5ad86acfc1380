package source

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// An Edit replaces a span with new text.
type Edit struct {
	Span Span
	New  string
}

// SortEdits returns edits in text order. Insertions at one offset keep their order.
func SortEdits(edits []Edit) []Edit {
	return slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
}

// Apply returns text with edits made. It fails if their spans, which refer to the original text, overlap or leave it.
func Apply(text string, edits []Edit) (string, error) {
	var out strings.Builder
	out.Grow(len(text))
	done := 0
	for _, e := range SortEdits(edits) {
		if e.Span.Start < done || e.Span.End < e.Span.Start || e.Span.End > len(text) {
			return "", errors.New("edits overlap")
		}
		out.WriteString(text[done:e.Span.Start])
		out.WriteString(e.New)
		done = e.Span.End
	}
	out.WriteString(text[done:])
	return out.String(), nil
}

// Difference returns the shortest edit that turns before into after. It may start or end inside a character.
func Difference(before, after string) Edit {
	start, limit := 0, min(len(before), len(after))
	for _, step := range [...]int{256, 1} {
		for start+step <= limit && before[start:start+step] == after[start:start+step] {
			start += step
		}
	}
	before, after = before[start:], after[start:]
	for _, step := range [...]int{256, 1} {
		for step <= min(len(before), len(after)) && before[len(before)-step:] == after[len(after)-step:] {
			before, after = before[:len(before)-step], after[:len(after)-step]
		}
	}
	return Edit{Span: Range(start, start+len(before)), New: after}
}
