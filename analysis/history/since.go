package history

import (
	"cmp"
	"strings"
	"time"

	"declog/analysis"
	"declog/index"
	"declog/index/source"
)

// Known is the findings of an earlier snapshot, under today's names.
type Known struct {
	now     index.Snapshot
	entries []Entry
}

// Check checks the earlier snapshot as the later one would be.
func (p *Pairing) Check(env analysis.Env) Known {
	if added := env.Added; added != nil { // it knows the records of today
		env.Added = func(r *index.Record) (time.Time, bool) { return added(cmp.Or(p.records[r], r)) }
	}
	files := p.then.Files()
	for i, f := range files {
		// A file that the user names is checked more closely, whatever it was called then.
		if current := p.now.File(p.File(f.Path)); current != nil && current.Named && !f.Named && f.Log == nil {
			named := *f
			named.Named, files[i] = true, &named
		}
	}
	return Known{p.now, p.entries(analysis.Check(p.then, env, files...))}
}

// Split parts today's findings into those that were known, and the rest.
func (k Known) Split(findings []analysis.Finding) (old, fresh []analysis.Finding) {
	unmoved := Pairing{then: k.now, now: k.now}
	isKnown, _ := match(k.entries, unmoved.entries(findings), nil)
	return part(findings, isKnown)
}

func part(findings []analysis.Finding, isKnown []bool) (known, unknown []analysis.Finding) {
	for i, f := range findings {
		if isKnown[i] {
			known = append(known, f)
		} else {
			unknown = append(unknown, f)
		}
	}
	return known, unknown
}

func (p *Pairing) entries(findings []analysis.Finding) []Entry {
	entries, texts := make([]Entry, len(findings)), map[string]string{}
	for i, f := range findings {
		entries[i] = p.entry(f, texts)
	}
	return entries
}

// entry returns a finding of the earlier snapshot as it would read today. texts remembers the files that it reads.
func (p *Pairing) entry(f analysis.Finding, texts map[string]string) Entry {
	e, file := NewEntry(p.then, f), p.then.File(f.Path)
	if _, read := texts[f.Path]; !read {
		texts[f.Path], _ = p.then.Text(f.Path)
	}
	text := texts[f.Path]
	e.line = source.Line(text, min(f.Span.Start, len(text))).In(text)

	if e.Path = p.File(e.Path); e.Path != f.Path {
		if log := p.now.LogAt(e.Path); log != nil {
			e.Log = log.Path
		}
	}
	if r := p.records[file.RecordAt(f.Span.Start)]; r != nil {
		e.Path, e.Log = r.File.Path, r.Series.Dir
	}
	e.ID = swap(e.ID, f.Path, e.Path)
	seen := map[string]bool{} // two records may have had one label, and the finding's own counts
	for _, at := range append([]analysis.Related{{Location: f.Location}}, f.Related...) {
		if holder := p.then.File(at.Path); holder != nil {
			if r := holder.RecordAt(at.Span.Start); p.records[r] != nil && !seen[r.Label] {
				e.ID, seen[r.Label] = swap(e.ID, r.Label, p.records[r].Label), true
			}
		}
	}
	// A link is rewritten when either end moves, but leads to the same place.
	for i := range file.Links {
		l := &file.Links[i]
		if !l.Dest.Meets(f.Span) {
			continue
		}
		if holder, isLink := strings.CutSuffix(e.ID, ":"+l.Target); isLink {
			e.alias = holder + ":" + p.File(p.then.Follow(l)) + "#" + l.Fragment
		}
	}
	return e
}

// swap replaces one of the parts of an id, which colons divide.
func swap(id, old, replacement string) string {
	padded := strings.Replace(":"+id+":", ":"+old+":", ":"+replacement+":", 1)
	return padded[1 : len(padded)-1]
}
