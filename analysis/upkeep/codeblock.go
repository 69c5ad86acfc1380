package upkeep

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"declog/analysis/internal/prose"
	"declog/index/source"
)

var runners = map[string]string{"npm": "package.json", "yarn": "package.json", "pnpm": "package.json", "bun": "package.json", "make": "makefile", "just": "justfile"}

// script returns the file that defines a command such as "npm run build" or "make test", if one does.
func (s *sources) script(p *page, command string) sourceFile {
	args := slices.DeleteFunc(strings.Fields(command), func(arg string) bool { return arg == "$" || arg == "run" })
	if len(args) != 2 || runners[args[0]] == "" {
		return sourceFile{}
	}
	return s.find(p, args[1:], func(f sourceFile) bool {
		return strings.EqualFold(path.Base(f.path), runners[args[0]]) && (strings.Contains(f.text, `"`+args[1]+`":`) || strings.Contains("\n"+f.text, "\n"+args[1]+":"))
	})
}

const treeDrawing = "│├└─┬┣┗┃━|`+-\\ \t\u00a0"

// codeBlock reads each line as an entry in a drawing of the tree, a script to run, or part of an excerpt.
func (s *sources) codeBlock(p *page, block source.Span) (all []statement) {
	type level struct {
		indent int
		dir    string
	}
	above := []level{{-1, "."}, {-1, path.Dir(p.Path)}}
	rest := map[int]string{} // the lines that are neither paths nor scripts
	for _, line := range prose.Lines(p.doc.Text, block) {
		written := line.In(p.doc.Text)
		flat := strings.Join(strings.Fields(written), " ")
		if len(tokens(flat, "")) == 0 {
			continue
		}
		code, comment := cutComment(flat)
		st := statement{span: line, words: prose.Split(comment)}
		entry := strings.TrimLeft(written, treeDrawing)
		indent := utf8.RuneCountInString(written[:len(written)-len(entry)])
		above = slices.DeleteFunc(above, func(l level) bool { return l.indent >= indent })
		name, gloss, _ := strings.Cut(strings.TrimLeft(code, treeDrawing), " ")
		drawn := gloss == "" || strings.HasPrefix(entry, name+"  ") || strings.HasSuffix(name, "/") || strings.ContainsAny(written, "├└")
		if file, ok := s.locate(name, above[len(above)-1].dir, path.Dir(p.Path), "."); ok && drawn {
			st.words = prose.Split(gloss + " " + comment)
			if above = append(above, level{indent, file}); len(st.words) <= maxGloss {
				st.source, st.kind = file, fromTree
			}
		} else if len(all) == 0 && strings.HasSuffix(flat, "/") {
			st.frames = true // the name of the checkout
		} else if !st.restates(s.script(p, code)) && len(rest) < maxExcerpt {
			rest[len(all)] = flat
		}
		all = append(all, st)
	}
	from := s.excerptOf(p, slices.Collect(maps.Values(rest)))
	for i, line := range rest {
		if code, _ := cutComment(line); hasWhole(from.text, cmp.Or(code, line)) {
			all[i].copied = all[i].restates(from) && hasWhole(from.text, line)
		}
	}
	return all
}

// excerptOf returns the file that has most of some lines of code. An example whose lines are each
// in a different file restates none of them.
func (s *sources) excerptOf(p *page, lines []string) (best sourceFile) {
	for i, line := range lines {
		code, _ := cutComment(line)
		lines[i] = cmp.Or(code, line)
	}
	slices.SortFunc(lines, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	const probes = 5 // the longest lines are the likeliest to be in one file alone
	most := len(lines) / 2
	for _, line := range lines[:min(len(lines), probes)] {
		if len(line) <= minCopied {
			break
		}
		f, n := s.find(p, []string{line}, nil), 0
		for _, other := range lines {
			if hasWhole(f.text, other) {
				n++
			}
		}
		if n > most {
			best, most = f, n
		}
	}
	return best
}

func cutComment(line string) (code, comment string) {
	for _, mark := range []string{" # ", " // ", " <- ", " ← "} {
		if code, comment, ok := strings.Cut(" "+line, mark); ok {
			return strings.TrimSpace(code), comment
		}
	}
	return line, ""
}
