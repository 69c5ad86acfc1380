package navigate

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A Reference is a place that names a record.
type Reference struct {
	source.Location
	Record *index.Record
	Link   *markdown.Link // nil for a bare id, number or stem
}

// ReferencesIn returns every reference that a file makes, in text order.
func ReferencesIn(s index.Snapshot, f *index.File) []Reference {
	return referencesIn(s, f, func(*markdown.Link) bool { return true }, func(int) bool { return true })
}

// referencesIn resolves only the links, and the mentions of the numbers, that are wanted.
func referencesIn(s index.Snapshot, f *index.File, follows func(*markdown.Link) bool, numbered func(int) bool) (refs []Reference) {
	if f.Template {
		return nil
	}
	for i := range f.Links {
		if l := &f.Links[i]; l.Local() && l.Kind != markdown.Unused && follows(l) {
			// A record's link to one of its own sections does not refer to it.
			for _, r := range meant(s, f, l) {
				if r.File != f || !r.Span.Covers(l.Span) {
					refs = append(refs, Reference{f.Location(l.Span), r, l})
				}
			}
		}
	}
	stated := map[int]bool{}
	for _, r := range f.Records {
		for _, rel := range r.Relations {
			if ref := rel.Target; ref.Link == nil && numbered(ref.ID.Number) {
				found, _ := s.Resolve(r, rel)
				for _, to := range found {
					refs, stated[ref.Span.Start] = append(refs, Reference{f.Location(ref.Span), to, nil}), true
				}
			}
		}
	}
	for _, m := range f.Mentions {
		if numbered(m.ID.Number) && !stated[m.Span.Start] {
			found, _ := s.Mentioned(f, m)
			for _, to := range found {
				refs = append(refs, Reference{f.Location(m.Span), to, nil})
			}
		}
	}
	slices.SortStableFunc(refs, func(a, b Reference) int { return a.Span.Start - b.Span.Start })
	return refs
}

// meant returns the record that a link in f leads to or, if its anchor is dead or missing, those whose id it or its
// text spells, as in "[D-7](decisions.md)".
func meant(s index.Snapshot, f *index.File, l *markdown.Link) []*index.Record {
	if r := s.Target(l); r != nil {
		return []*index.Record{r}
	}
	page := s.File(s.Follow(l))
	if page != nil && l.Fragment != "" {
		if _, alive := s.FragmentIn(page, l); alive {
			return nil
		}
	}
	id, ok := record.FragmentID(l.Fragment)
	if !ok && page != nil && len(page.Records) > 0 {
		id, ok = record.ParseID(l.Label())
	}
	if !ok {
		return nil
	}
	found, _ := s.Lookup(cmp.Or(page, f), id)
	return found
}

// References returns the references, across the workspace, to some records of one file.
func References(s index.Snapshot, records ...*index.Record) (refs []Reference) {
	if len(records) == 0 {
		return nil
	}
	home := records[0].File.Path
	files := map[*index.File]bool{}
	add := func(some ...*index.File) {
		for _, f := range some {
			files[f] = true
		}
	}
	add(s.Linkers(home)...)
	wanted, numbers := map[*index.Record]bool{}, map[int]bool{}
	for _, r := range records {
		wanted[r], numbers[r.ID.Number] = true, true
		add(s.Citers(r.ID.Number)...)
		for _, edge := range s.StatedOf(r) {
			add(edge.From.File)
		}
	}
	// A dead anchor may name the file that the record was in before its log was split. Such a link
	// must spell its number, which is far quicker to tell than where it leads.
	strays := map[*markdown.Link]bool{}
	if first := records[0]; !first.Form.OwnsFile() {
		for f, l := range s.LinksSpelling(numbers) {
			if page := s.File(s.Follow(l)); page != nil && page != first.File && slices.ContainsFunc(page.Records, func(r *index.Record) bool { return r.Series == first.Series }) {
				strays[l], files[f] = true, true
			}
		}
	}
	follows := func(l *markdown.Link) bool { return s.Follow(l) == home || strays[l] }
	for _, f := range slices.SortedFunc(maps.Keys(files), func(a, b *index.File) int { return strings.Compare(a.Path, b.Path) }) {
		found := referencesIn(s, f, follows, func(n int) bool { return numbers[n] })
		refs = append(refs, slices.DeleteFunc(found, func(ref Reference) bool { return !wanted[ref.Record] })...)
	}
	return refs
}

// LinksTo returns the links, across the workspace, to an anchor of a file. With no anchor, all links to the file count.
func LinksTo(s index.Snapshot, file, anchor string) (found []source.Location) {
	for _, f := range slices.Concat(s.Linkers(file), s.Linkers(path.Dir(file))) {
		for _, l := range f.Links {
			if !l.Local() || anchor != "" && s.Fragment(&l) != anchor || l.Kind == markdown.Unused {
				continue
			}
			if to := s.Follow(&l); to == file || to == path.Dir(file) && s.Page(to) != nil && s.Page(to).Path == file {
				found = append(found, f.Location(l.Span))
			}
		}
	}
	slices.SortFunc(found, func(a, b source.Location) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Span.Start-b.Span.Start)
	})
	return slices.Compact(found)
}

// A Symbol is what is under a cursor.
type Symbol struct {
	Span source.Span
	// Records are those that it may mean. More than one is a duplicate.
	Records []*index.Record
	Link    *markdown.Link
	Heading *markdown.Heading
	// Defines is set on a record's own heading or id.
	Defines bool
}

// At returns what is under a cursor: a link, an id, a relation's target or a heading.
func At(s index.Snapshot, f *index.File, offset int) (Symbol, bool) {
	if l := f.LinkAt(offset); l != nil && l.Local() {
		symbol := Symbol{Span: l.Span, Link: l}
		if !l.Span.Has(offset) {
			symbol.Span = l.Dest
		}
		symbol.Records = meant(s, f, l)
		return symbol, true
	}
	r := f.RecordAt(offset)
	if r != nil {
		for _, rel := range r.Relations {
			if found, _ := s.Resolve(r, rel); rel.Target.Span.Touches(offset) && len(found) > 0 {
				return Symbol{Span: rel.Target.Span, Records: found}, true
			}
		}
	}
	for _, m := range f.Mentions {
		if m.Span.Touches(offset) {
			if found, _ := s.Mentioned(f, m); len(found) > 0 {
				return Symbol{Span: m.Span, Records: found}, true
			}
		}
	}
	var symbol Symbol
	if i := slices.IndexFunc(f.Headings, func(h markdown.Heading) bool { return h.Span.Touches(offset) }); i >= 0 {
		symbol.Span, symbol.Heading = f.Headings[i].TextSpan, &f.Headings[i]
	}
	if r != nil && (r.Name().Touches(offset) || !r.Form.HasColumns() && r.Heading.Touches(offset)) {
		symbol.Span, symbol.Records, symbol.Defines = cmp.Or(symbol.Span, r.Name()), []*index.Record{r}, true
	}
	return symbol, symbol.Heading != nil || symbol.Defines
}

// Definition returns where a symbol leads. A heading comes as its whole line.
func Definition(s index.Snapshot, symbol Symbol) (found []source.Location) {
	if l := symbol.Link; l != nil {
		file := s.Follow(l)
		page := s.Page(file)
		if exists, isDir := s.Stat(file); page == nil && exists && !isDir {
			return []source.Location{{Path: file}}
		}
		if page != nil {
			if offset, ok := page.Anchor(s.Fragment(l)); ok && l.Fragment != "" {
				i := slices.IndexFunc(page.Headings, func(h markdown.Heading) bool { return h.Span.Start == offset })
				if i < 0 {
					return []source.Location{page.Location(source.At(offset))}
				}
				return []source.Location{page.Location(page.Headings[i].Span)}
			}
			if len(symbol.Records) == 0 {
				return []source.Location{{Path: page.Path}}
			}
		}
	}
	for _, r := range symbol.Records {
		found = append(found, r.File.Location(r.Heading))
	}
	return found
}
