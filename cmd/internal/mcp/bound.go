package mcp

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// What one result holds, so that it leaves room in an assistant's context.
const (
	defaultLimit = 50
	maxLimit     = 200
	pageBytes    = 32 << 10
)

// A window is the part of a list that a call asks for.
type window struct {
	Offset uint `json:"offset,omitempty" jsonschema:"how many to skip; the nextOffset of the last result"`
	Limit  uint `json:"limit,omitempty" jsonschema:"how many to return, up to 200"`
}

// A cut says how much of a list or a text a result holds.
type cut struct {
	Total      int  `json:"total"`
	Truncated  bool `json:"truncated"`
	NextOffset int  `json:"nextOffset,omitempty"`
}

func cutAt(end, total int) cut {
	if end < total {
		return cut{total, true, end}
	}
	return cut{Total: total}
}

// page returns the items in a window, or as many of them as fit in pageBytes.
func page[T any](items []T, w window) ([]T, cut) {
	return pageOf(items, w, func(item T) T { return item })
}

// pageOf is page for items that cost something to describe.
func pageOf[T, Out any](items []T, w window, describe func(T) Out) ([]Out, cut) {
	start := int(min(w.Offset, uint(len(items))))
	out, used := []Out{}, 0
	for _, item := range items[start:min(start+int(min(cmp.Or(w.Limit, defaultLimit), maxLimit)), len(items))] {
		next := describe(item)
		if used += size(next); used > pageBytes && len(out) > 0 {
			break
		}
		out = append(out, next)
	}
	return out, cutAt(start+len(out), len(items))
}

// pageOfText returns the text from a byte offset, and ends it with a whole line where it can.
func pageOfText(text string, offset uint) (string, cut) {
	start := int(min(offset, uint(len(text))))
	end := min(start+pageBytes, len(text))
	if end < len(text) {
		if n := strings.LastIndexByte(text[start:end], '\n'); n >= 0 {
			end = start + n + 1
		}
		for end > start+1 && !utf8.RuneStart(text[end]) {
			end--
		}
	}
	return text[start:end], cutAt(end, len(text))
}
