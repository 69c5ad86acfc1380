package history

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"

	"declog/index/source"
)

// A Passage is words that were replaced, with a few of those around them. Removed or Added may be empty.
// Before and After have the spaces and punctuation that join them to it.
type Passage struct {
	Before, Removed, Added, After string

	at source.Span // in the later text
}

// contextWords is how many words a passage shows on each side. Changes that are closer make one passage.
const contextWords = 3

// rewrite returns how the words of the Decision changed, or of the body if there is none. It is nil if they did not.
func rewrite(old, current wording, names renaming) (passages []Passage) {
	hasDecision := old.decision != nil && current.decision != nil
	binding := func(w wording, skipped []source.Span) []word {
		return slices.DeleteFunc(slices.Clone(w.body), func(one word) bool {
			at := one.span.Start
			return hasDecision && !within(w.decision, at) || within(w.labels, at) || within(skipped, at)
		})
	}
	a := binding(old, nil)
	if names.equal(a, binding(current, nil)) {
		return nil
	}
	added := slices.DeleteFunc(slices.Clone(current.amendments), func(span source.Span) bool {
		return slices.ContainsFunc(old.amendments, func(known source.Span) bool { return opensAlike(old.in(known), current.in(span)) })
	})
	b := binding(current, added)

	var edits []lcs.Diff
	for _, d := range lcs.DiffLines(keys(a), keys(b)) {
		switch last := len(edits) - 1; {
		case names.equal(a[d.Start:d.End], b[d.ReplStart:d.ReplEnd]):
		case last >= 0 && d.Start-edits[last].End <= contextWords:
			edits[last].End, edits[last].ReplEnd = d.End, d.ReplEnd
		default:
			edits = append(edits, d)
		}
	}
	for _, d := range edits {
		p := Passage{Removed: old.show(a[d.Start:d.End]), Added: current.show(b[d.ReplStart:d.ReplEnd])}
		w, words, start, end := current, b, d.ReplStart, d.ReplEnd
		if start == end {
			w, words, start, end = old, a, d.Start, d.End
		}
		if start > 0 {
			p.Before = w.show(words[max(start-contextWords, 0):start]) + w.between(words[start-1], words[start])
		}
		if end < len(words) {
			p.After = w.between(words[end-1], words[end]) + w.show(words[end:min(end+contextWords, len(words))])
		}
		if len(b) > 0 {
			p.at = b[min(d.ReplStart, len(b)-1)].span
		}
		passages = append(passages, p)
	}
	return passages
}

// opensAlike reports whether two amendments are one, which may have been altered.
func opensAlike(a, b []word) bool {
	const label = 4
	return slices.Equal(keys(a[:min(len(a), label)]), keys(b[:min(len(b), label)]))
}

func (w wording) in(span source.Span) []word {
	from := func(offset int) int {
		i, _ := slices.BinarySearchFunc(w.body, offset, func(one word, offset int) int { return one.span.Start - offset })
		return i
	}
	return w.body[from(span.Start):from(span.End)]
}

func keys(words []word) []string {
	keys := make([]string, len(words))
	for i, one := range words {
		keys[i] = one.key
	}
	return keys
}

// show returns words on one line, with the punctuation between them, and without markup.
func (w wording) show(words []word) string {
	var out strings.Builder
	for i, one := range words {
		if i > 0 {
			out.WriteString(w.between(words[i-1], one))
		}
		out.WriteString(one.span.In(w.text))
	}
	return out.String()
}

// between returns the punctuation that parts two words.
func (w wording) between(a, b word) string {
	gap := w.text[a.span.End:b.span.Start]
	if isOneLine := !strings.ContainsAny(gap, "\r\n"); !isOneLine || strings.ContainsFunc(gap, isWordRune) { // words that are not shown
		return gap[:len(gap)-len(strings.TrimLeft(gap, `.,:;!?)"`))] + " "
	}
	var out []rune
	for _, r := range gap {
		if unicode.IsSpace(r) {
			r = ' '
		}
		if !strings.ContainsRune("*_`[]\\", r) && (r != ' ' || len(out) == 0 || out[len(out)-1] != ' ') {
			out = append(out, r)
		}
	}
	return string(out)
}

// side returns passages as they read before or after.
func side(passages []Passage, before bool) string {
	var parts []string
	for _, p := range passages {
		changed := p.Added
		if before {
			changed = p.Removed
		}
		parts = append(parts, strings.Join(strings.Fields(p.Before+changed+p.After), " "))
	}
	return strings.Join(parts, " … ")
}
