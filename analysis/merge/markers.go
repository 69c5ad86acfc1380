package merge

import (
	"cmp"
	"slices"
	"strings"

	"declog/index/source"
)

// A form is what a file has besides its lines. Git may keep other line ends than the work tree has.
type form struct {
	bom, newline string
	unended      bool // the last line has no line end
}

func formOf(text string) form {
	f := form{bom: text[:source.Start(text)], newline: "\n", unended: !strings.HasSuffix(text, "\n")}
	if n := strings.Count(text, "\r\n"); n > 0 && n == strings.Count(text, "\n") {
		f.newline = "\r\n"
	}
	return f
}

func (f form) lines(text string) []string {
	if text = strings.ReplaceAll(strings.TrimPrefix(text, source.BOM), f.newline, "\n"); text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n")
}

func (f form) text(lines []string) string {
	if f.unended {
		return f.bom + strings.Join(lines, f.newline)
	}
	return f.bom + strings.Join(lines, f.newline) + f.newline
}

// A conflict is a file as each side would have it, with all that git or the user has resolved in both.
type conflict struct {
	main, branch []string
	marked       bool
	branchIsOurs bool
	opens, ends  string // git's own markers, which name the sides
}

const markerSize = len("<<<<<<<")

// marker returns the sign of a line that is a conflict marker, or 0.
func marker(line string) byte {
	signs, _, _ := strings.Cut(strings.TrimSuffix(line, "\r"), " ")
	if len(signs) < markerSize || !strings.Contains("<|=>", signs[:1]) || strings.Trim(signs, signs[:1]) != "" {
		return 0
	}
	return signs[0]
}

// readConflict takes a file apart at its markers. If they are out of order, it takes them for text.
func readConflict(lines []string, branchIsOurs bool) conflict {
	c, whole := conflict{branchIsOurs: branchIsOurs}, conflict{main: lines, branch: lines, branchIsOurs: branchIsOurs}
	in := byte('>')
	for _, line := range lines {
		sign := marker(line)
		if sign == '=' && (in == '>' || len(strings.TrimSpace(line)) != strings.Count(c.opens, "<")) { // it underlines a heading
			sign = 0
		}
		switch {
		case sign == 0:
			if in == '>' || in == '<' {
				c.main = append(c.main, line)
			}
			if in == '>' || in == '=' {
				c.branch = append(c.branch, line)
			}
			continue
		case !slices.Contains([]string{"><", "<|", "<=", "|=", "=>"}, string([]byte{in, sign})):
			return whole
		case sign == '<':
			c.opens = line
		case sign == '>':
			c.ends, c.marked = line, true
		}
		in = sign
	}
	if in != '>' {
		return whole
	}
	if branchIsOurs {
		c.main, c.branch = c.branch, c.main
	}
	return c
}

// mark puts markers around the lines in which two texts differ.
func (c conflict) mark(main, branch []string) []string {
	head := commonPrefix(main, branch)
	tail := commonSuffix(main[head:], branch[head:])
	ours, theirs := main[head:len(main)-tail], branch[head:len(branch)-tail]
	if c.branchIsOurs && c.marked {
		ours, theirs = theirs, ours
	}
	opens, ends := cmp.Or(c.opens, "<<<<<<< main"), cmp.Or(c.ends, ">>>>>>> branch")
	return slices.Concat(main[:head], []string{opens}, ours, []string{strings.Repeat("=", strings.Count(opens, "<"))}, theirs, []string{ends}, main[len(main)-tail:])
}

// conflictLines returns the line at which each conflict opens, counted from 1.
func conflictLines(lines []string) (found []int) {
	for i, line := range lines {
		if marker(line) == '<' {
			found = append(found, i+1)
		}
	}
	return found
}
