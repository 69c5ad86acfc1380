package merge

import (
	"slices"
	"strings"

	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// fields say what the lines and the cells of a file's records are, by their text.
type fields map[string]field

type field struct {
	name      string      // empty for a relation in prose
	value     source.Span // in the text
	inHeader  bool
	isList    bool // it may name any number of records or tags
	successor bool // it names the one record that ends this one
}

// learn notes the fields of a record.
func (fs fields) learn(text string, r *record.Record) {
	var cells []source.Span
	for _, p := range r.Parts {
		place := source.Line(text, p.Value.Start)
		if p.Syntax == record.InCell {
			place, cells = p.Value, append(cells, p.Value)
		}
		if p.Syntax != record.InSection && place.Covers(p.Value) && (p.Key != record.OtherKey || p.Syntax == record.InHeader) {
			isList := p.Syntax == record.InHeader && strings.HasPrefix(p.Value.In(text), "[") && strings.HasSuffix(p.Value.In(text), "]")
			fs[place.In(text)] = field{name: p.Name.In(text), value: p.Value.Shift(-place.Start), inHeader: p.Syntax == record.InHeader, isList: isList}
		}
	}
	for _, rel := range r.Relations {
		place := source.Line(text, rel.Target.Span.Start)
		if i := slices.IndexFunc(cells, func(cell source.Span) bool { return cell.Covers(rel.Target.Span) }); i >= 0 {
			place = cells[i]
		}
		f := fs.of(place.In(text))
		f.isList, f.successor = true, f.successor || !rel.Partial && (rel.Type == record.SupersededBy || rel.Type == record.ResolvedBy)
		fs[place.In(text)] = f
	}
}

func (fs fields) of(text string) field {
	if f, ok := fs[text]; ok {
		return f
	}
	return field{value: source.Range(0, len(text)).Trim(text)}
}

// mergeLine merges a line that both sides changed: a row cell by cell, and a list item by item.
func (fs fields) mergeLine(base, main, branch string) (string, bool) {
	if line, ok := fs.mergeValue(base, main, branch); ok || !strings.HasPrefix(base, "|") {
		return line, ok
	}
	cells := func(row string) []source.Span { return markdown.SplitRow(row, source.Range(0, len(row))).Cells }
	before, ours, theirs := cells(base), cells(main), cells(branch)
	if len(ours) != len(before) || len(theirs) != len(before) {
		return "", false
	}
	line := main
	for i, cell := range slices.Backward(ours) {
		value, ok := fs.mergeValue(before[i].In(base), cell.In(main), theirs[i].In(branch))
		if !ok {
			return "", false
		}
		if cell.Len() == 0 && value != "" { // "|  |"
			cell, value = source.Range(len(strings.TrimRight(line[:cell.Start], " ")), len(line)-len(strings.TrimLeft(line[cell.End:], " "))), " "+value+" "
		}
		line = line[:cell.Start] + value + line[cell.End:]
	}
	return line, true
}

// mergeValue joins "Amended by: D-1, D-5" and "Amended by: D-1, D-6".
func (fs fields) mergeValue(base, main, branch string) (string, bool) {
	ours, theirs := fs.of(main), fs.of(branch)
	switch {
	case base == main:
		return branch, true
	case base == branch || main == branch:
		return main, true
	case !ours.isList || !theirs.isList || ours.successor || theirs.successor || ours.name != theirs.name:
		return "", false
	}
	items := func(text string) string {
		if f := fs.of(text); f.inHeader {
			return strings.Trim(f.value.In(text), "[]")
		}
		return fs.of(text).value.In(text)
	}
	old, value := items(base), items(main)
	added, extends := strings.CutPrefix(items(branch), old)
	switch {
	case slices.Contains([]string{"", "-", "–", "—", "~", "null", "none", "n/a"}, strings.ToLower(old)):
		value += ", " + items(branch)
	case extends && strings.HasPrefix(value, old):
		value += added
	default:
		return "", false
	}
	if ours.inHeader {
		value = "[" + value + "]"
	}
	return main[:ours.value.Start] + value + main[ours.value.End:], true
}

// join makes one line of a field that both sides added. It returns what is left of each.
func (fs fields) join(main, branch []string) (first, second []string, ok bool) {
	first = slices.Clone(main)
	for _, line := range branch {
		name := fs[line].name
		i := slices.IndexFunc(first, func(other string) bool { return name != "" && fs[other].name == name || isKey(line) && other == line })
		if i < 0 {
			second = append(second, line)
		} else if first[i], ok = fs.mergeValue("", first[i], line); !ok {
			return nil, nil, false
		}
	}
	return first, second, !fs.contradict(first, second)
}

// contradict reports whether each side has a line of its own that names a successor.
func (fs fields) contradict(main, branch []string) bool {
	own := func(lines, other []string) (successor bool) {
		return slices.ContainsFunc(lines, func(line string) bool { return fs[line].successor && !slices.Contains(other, line) })
	}
	return own(main, branch) && own(branch, main)
}
