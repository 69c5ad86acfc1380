package history

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"declog/index/source"
)

// A Passage is words that were replaced, with a few of those around them. Removed or Added may be empty.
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
		passages = append(passages, Passage{
			Before: current.show(b[max(d.ReplStart-contextWords, 0):d.ReplStart]), Removed: old.show(a[d.Start:d.End]),
			Added: current.show(b[d.ReplStart:d.ReplEnd]), After: current.show(b[d.ReplEnd:min(d.ReplEnd+contextWords, len(b))]),
		})
		if len(b) > 0 {
			passages[len(passages)-1].at = b[min(d.ReplStart, len(b)-1)].span
		}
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
			gap := w.text[words[i-1].span.End:one.span.Start]
			if len(gap) > 8 { // it holds something that is not shown
				gap = " "
			}
			out.WriteString(strings.Map(func(r rune) rune {
				if strings.ContainsRune("*_`[]#|\\>", r) {
					return -1
				}
				return r
			}, gap))
		}
		out.WriteString(one.span.In(w.text))
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

// side returns passages as they read before or after.
func side(passages []Passage, before bool) string {
	var parts []string
	for _, p := range passages {
		changed := p.Added
		if before {
			changed = p.Removed
		}
		parts = append(parts, strings.Join(strings.Fields(p.Before+" "+changed+" "+p.After), " "))
	}
	return strings.Join(parts, " … ")
}
