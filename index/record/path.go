package record

import (
	"path"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/index/markdown"
	"declog/index/source"
)

// DefaultExtensions are the endings that make a word in prose a path.
var DefaultExtensions = []string{"md", "go", "py", "sql", "yaml", "yml", "toml"}

// IsFileName reports whether one of a record's Paths has an ending that shows it to be a file. The others may be anything.
func (v *Vocabulary) IsFileName(word string) bool {
	extensions := v.dialect.Extensions
	if extensions == nil {
		extensions = DefaultExtensions
	}
	extension := path.Ext(word)
	return extension != path.Base(word) && slices.Contains(extensions, strings.TrimPrefix(extension, "."))
}

// PathsIn finds what may name a file or a folder, outside links, URLs and code blocks:
// a word with a dot or a slash in it, and the name that opens a code span. A record that may bind keeps them as its Paths.
func (r *Record) PathsIn(doc *markdown.Document) []Phrase {
	text, found := doc.Text, make([]Phrase, 0, 32)
	keep := func(token source.Span) {
		if !doc.InLink(token.End-1) && !doc.InComment(token.Start) && !r.inScope(token.End-1) && isPath(token.In(text)) {
			found = append(found, Phrase{strings.Clone(token.In(text)), token})
		}
	}
	for span := range doc.Prose(r.Span) {
		prose, dot, slash := text[:span.End], -1, -1
		for at := span.Start; ; at++ {
			if dot, slash = nextByte(prose, '.', dot, at), nextByte(prose, '/', slash, at); min(dot, slash) >= span.End {
				break
			}
			at = min(dot, slash)
			if at+1 < span.End && prose[at] == '.' && prose[at+1] == ' ' { // as nearly all are
				continue
			}
			if token, ok := pathAround(prose, span.Start, at); ok {
				keep(token)
				at = token.End
			}
		}
	}
	spans := doc.CodeSpans
	first := sort.Search(len(spans), func(i int) bool { return spans[i].Start >= r.Span.Start })
	for _, span := range spans[first:] {
		if span.End > r.Span.End {
			break
		}
		if name := leadingName(strings.Trim(span.In(text), "`")); name != "" {
			keep(locate(text, span, name))
		}
	}
	return append([]Phrase(nil), found...) // with no room to spare, since the index keeps them
}

// nextByte returns the first offset of c that is not before from, or the end. known is its last answer.
func nextByte(text string, c byte, known, from int) int {
	if known >= from || from >= len(text) {
		return max(known, from)
	}
	if n := strings.IndexByte(text[from:], c); n >= 0 {
		return from + n
	}
	return len(text)
}

// pathAround returns the word that has a dot or a slash at an offset, if it goes on after that or is a folder such as "web/".
func pathAround(text string, floor, mark int) (source.Span, bool) {
	end := mark + 1
	for end < len(text) && end-mark < maxPathSize && (isNameByte(text[end]) || text[end] == '.' || text[end] == '/') {
		end++
	}
	for end > mark && (text[end-1] == '.' || text[end-1] == '-' || text[end-1] == '_') {
		end--
	}
	if end == mark || end < len(text) && (text[end] == '(' || text[end-1] == '/' && (text[end] >= utf8.RuneSelf || strings.IndexByte("*{<[$", text[end]) >= 0)) {
		return source.Span{}, false
	}
	floor = max(floor, mark-maxPathSize)
	start := floor + strings.LastIndexAny(text[floor:mark], " \t\r\n`\"'([|,;=") + 1
	word := strings.TrimPrefix(text[start:end], "**")
	return source.Range(end-len(word), end), len(word) < maxPathSize && strings.ContainsFunc(word, unicode.IsLetter)
}

// leadingName returns the Store of `Store`, `Store.open()`, `Store::open` or `Store<T>`, or "".
func leadingName(code string) string {
	n := 0
	for n < len(code) && isNameByte(code[n]) {
		n++
	}
	if n < 3 || !isLetter(code[0]) {
		return ""
	}
	isMember := n < len(code) && code[n] == '.' && isUpper(code[0])
	if n == len(code) || isMember || strings.IndexByte("(<#:", code[n]) >= 0 {
		return code[:n]
	}
	return ""
}

func isNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' || c == '-' }

// isPath rules out patterns, URLs, and places outside any repository.
func isPath(word string) bool {
	for _, r := range word {
		if r < utf8.RuneSelf && !isNameByte(byte(r)) && strings.ContainsRune("<>*{}$~:@", r) || 0x2000 <= r && r < 0x3000 {
			return false
		}
	}
	return !strings.Contains(word, "...") && !hasAnyBlank(word)
}

// inScope reports whether an offset is in a claim or a list of affected files, whose paths need not exist.
func (r *Record) inScope(offset int) bool {
	return slices.ContainsFunc(r.Claims, func(c Claim) bool { return c.Span.Has(offset) }) ||
		slices.ContainsFunc(r.affects, func(list Phrase) bool { return list.Span.Has(offset) })
}
