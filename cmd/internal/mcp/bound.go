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
	Limit  uint `json:"limit,omitempty" jsonschema:"how many to return; 50 by default, and at most 200"`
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
	start := int(min(w.Offset, uint(len(items))))
	last := min(start+int(min(cmp.Or(w.Limit, defaultLimit), maxLimit)), len(items))
	end := start
	for used := 0; end < last; end++ {
		if used += size(items[end]); used > pageBytes && end > start {
			break
		}
	}
	return append([]T{}, items[start:end]...), cutAt(end, len(items))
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
