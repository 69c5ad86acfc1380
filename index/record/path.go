package record

import (
	"slices"
	"strings"

	"declog/index/source"
)

// DefaultExtensions are the endings that make a word in prose a path.
var DefaultExtensions = []string{"md", "go", "py", "sql", "yaml", "yml", "toml"}

// findPaths finds the files that a record names outside links, URLs and code blocks.
func (p *parser) findPaths(r *Record) {
	extensions := p.dialect.Extensions
	if extensions == nil {
		extensions = DefaultExtensions
	}
	text := p.doc.Text
	for span := range p.doc.Prose(r.Span) {
		for at := span.Start; ; {
			n := strings.IndexByte(text[at:span.End], '.')
			if n < 0 {
				break
			}
			dot := at + n
			for at = dot + 1; at < span.End && (isLetter(text[at]) || isDigit(text[at])); {
				at++
			}
			if at == dot+1 || !slices.Contains(extensions, text[dot+1:at]) || continuesPath(text[at:span.End]) || p.doc.InLink(dot) {
				continue
			}
			floor := max(span.Start, dot-maxPathSize)
			start := floor + strings.LastIndexAny(text[floor:dot], " \t\r\n`\"'([|,;=") + 1
			word := strings.TrimPrefix(text[start:at], "**")
			if token := source.Range(at-len(word), at); token.Start < dot && dot-start < maxPathSize && isPath(word) && !p.doc.InComment(dot) && !r.inScope(dot) {
				r.Paths = append(r.Paths, Phrase{strings.Clone(word), token})
			}
		}
	}
}

func continuesPath(rest string) bool {
	return len(rest) > 1 && strings.IndexByte("./_-", rest[0]) >= 0 && isLetter(rest[1]) || strings.HasPrefix(rest, "(")
}

// isPath rules out patterns, URLs, and places outside any repository.
func isPath(word string) bool {
	return !strings.ContainsAny(word, "<>*{}$~:@…") && !strings.Contains(word, "...") && !hasAnyBlank(word) &&
		strings.IndexFunc(word, func(r rune) bool { return r >= 0x2000 && r < 0x3000 }) < 0
}

// inScope reports whether an offset is in a claim or a list of affected files, whose paths need not exist.
func (r *Record) inScope(offset int) bool {
	return slices.ContainsFunc(r.Claims, func(c Claim) bool { return c.Span.Has(offset) }) ||
		slices.ContainsFunc(r.affects, func(list Phrase) bool { return list.Span.Has(offset) })
}
