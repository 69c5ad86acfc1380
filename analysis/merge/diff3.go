package merge

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A merger merges lines three ways. A line may stand for a whole record or an entry of an index: see page.go.
type merger struct {
	conflict
	fields fields
	code   bool // only one side may change a stretch of lines, as with git
}

// isGap reports whether a line only parts others.
func isGap(line string) bool { return strings.Trim(line, "-*_ \t\r") == "" }

// merge keeps the lines that all three have in place, and settles what lies between them.
func (m *merger) merge(base, main, branch []string) (out []string) {
	inMain, inBranch := matches(base, main), matches(base, branch)
	b, i, k := 0, 0, 0
	for at, line := range base {
		mainAt, ok := inMain[at]
		branchAt, alsoOK := inBranch[at]
		if ok && alsoOK && (m.code || !isGap(line)) { // one blank line is like any other
			out = append(append(out, m.settle(base[b:at], main[i:mainAt], branch[k:branchAt])...), line)
			b, i, k = at+1, mainAt+1, branchAt+1
		}
	}
	return append(out, m.settle(base[b:], main[i:], branch[k:])...)
}

func (m *merger) settle(base, main, branch []string) []string {
	switch {
	case slices.Equal(base, main):
		return branch
	case slices.Equal(base, branch), slices.Equal(main, branch):
		return main
	case m.code:
		return m.mark(main, branch)
	}
	head := min(commonPrefix(base, main), commonPrefix(base, branch))
	tail := min(commonSuffix(base[head:], main[head:]), commonSuffix(base[head:], branch[head:]))
	inner := func(lines []string) []string { return lines[head : len(lines)-tail] }
	lines, ok := m.resolve(inner(base), inner(main), inner(branch))
	if !ok {
		lines, ok = m.interleave(base, main, branch)
		head, tail = 0, 0
	}
	if !ok {
		return m.mark(main, branch)
	}
	return slices.Concat(base[:head], lines, base[len(base)-tail:])
}

// resolve merges two changes to the same lines.
func (m *merger) resolve(base, main, branch []string) (out []string, ok bool) {
	isProse := func(line string) bool { return !isGap(line) && !isKey(line) }
	switch {
	case slices.Equal(main, branch):
		return main, true
	case len(base) == 0:
		return m.union(main, branch)
	case slices.ContainsFunc(main, isKey) && slices.ContainsFunc(branch, isKey) && !slices.ContainsFunc(slices.Concat(main, branch), isProse):
		without := func(lines, other []string) []string {
			return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
				return isKey(line) && slices.Contains(base, line) && !slices.Contains(other, line)
			})
		}
		return m.union(without(main, branch), without(branch, main))
	case len(main) != len(base) || len(branch) != len(base):
		return nil, false
	}
	for i := range base {
		line, ok := m.fields.mergeLine(base[i], main[i], branch[i])
		if out = append(out, line); !ok {
			return nil, false
		}
	}
	return out, !repeats(out, main, branch)
}

// interleave merges changes to lines that are next to one another, such as two fields.
func (m *merger) interleave(base, main, branch []string) (out []string, ok bool) {
	ours, theirs, at := lcs.DiffLines(base, main), lcs.DiffLines(base, branch), 0
	for len(ours)+len(theirs) > 0 {
		var d lcs.Diff
		var lines []string
		switch {
		case len(ours) > 0 && len(theirs) > 0 && ours[0].Start == theirs[0].Start && ours[0].End == theirs[0].End:
			d = ours[0]
			if lines, ok = m.resolve(base[d.Start:d.End], main[d.ReplStart:d.ReplEnd], branch[theirs[0].ReplStart:theirs[0].ReplEnd]); !ok {
				return nil, false
			}
			ours, theirs = ours[1:], theirs[1:]
		case len(theirs) == 0 || len(ours) > 0 && ours[0].End <= theirs[0].Start:
			d, lines, ours = ours[0], main[ours[0].ReplStart:ours[0].ReplEnd], ours[1:]
		case len(ours) == 0 || theirs[0].End <= ours[0].Start:
			d, lines, theirs = theirs[0], branch[theirs[0].ReplStart:theirs[0].ReplEnd], theirs[1:]
		default:
			return nil, false
		}
		out, at = slices.Concat(out, base[at:d.Start], lines), d.End
	}
	out = append(out, base[at:]...)
	return out, !repeats(out, main, branch) && !m.fields.contradict(main, branch)
}

// repeats reports whether a merge has taken a line from both sides that each has once.
func repeats(merged, main, branch []string) bool {
	count := func(lines []string) map[string]int {
		counts := map[string]int{}
		for _, line := range lines {
			counts[line]++
		}
		return counts
	}
	inMain, inBranch := count(main), count(branch)
	for line, n := range count(merged) {
		if !isGap(line) && n > max(inMain[line], inBranch[line], 1) {
			return true
		}
	}
	return false
}

// union keeps what both sides added in one place, the main branch's first.
func (m *merger) union(main, branch []string) ([]string, bool) {
	// Both may have started with the same heading. An indented line stays with the item above it.
	head := commonPrefix(main, branch)
	for head > 0 && (isGap(main[head-1]) || head < len(main) && continues(main[head])) {
		head--
	}
	tail := commonSuffix(main[head:], branch[head:])
	for tail > 0 && (isGap(main[len(main)-tail]) || continues(main[len(main)-tail])) {
		tail--
	}
	first, second, ok := m.fields.join(main[head:len(main)-tail], branch[head:len(branch)-tail])
	switch {
	case len(first) == 0 || len(second) == 0:
	case !isGap(first[len(first)-1]): // rows and fields stay with those above them, and paragraphs follow
		i, k := gapAt(first), gapAt(second)
		first, second = slices.Concat(first[:i], second[:k], first[i:]), second[k:]
	case isGap(second[0]):
		second = second[commonPrefix(second, first[:max(slices.IndexFunc(first, func(line string) bool { return !isGap(line) }), 0)]):]
	}
	return slices.Concat(main[:head], first, second, main[len(main)-tail:]), ok
}

func continues(line string) bool {
	words := strings.TrimLeft(line, " \t")
	return words != line && !isGap(line) && !strings.ContainsAny(words[:1], "-*+")
}

func gapAt(lines []string) int {
	if i := slices.IndexFunc(lines, isGap); i >= 0 {
		return i
	}
	return len(lines)
}

// matches returns where each line of a is in b, for those that a diff keeps.
func matches(a, b []string) map[int]int {
	found, i, k := make(map[int]int, len(a)), 0, 0
	for _, d := range append(lcs.DiffLines(a, b), lcs.Diff{Start: len(a)}) {
		for ; i < d.Start; i, k = i+1, k+1 {
			found[i] = k
		}
		i, k = d.End, d.ReplEnd
	}
	return found
}

func commonPrefix(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func commonSuffix(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
