package history

import (
	"slices"
	"strings"
	"sync"

	"declog/analysis/query"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A version is a record as one snapshot had it. It outlives that snapshot.
type version struct {
	*index.Record
	described query.Record
	relations []relation
	page      *page
	wording   func() wording
	// lineage is shared by the versions of one record in a timeline.
	lineage *lineage
}

// A page is the text of a file, which its records share.
type page struct {
	text  string
	parse func() *markdown.Document
	parts func() map[int][]record.Part // by where each record starts
	lines func() *source.Mapper
}

// A relation is one that a record states.
type relation struct {
	query.Relation
	resolved bool
	shown    string // what a reader sees of its target
}

// versions returns the records of a file.
func versions(s index.Snapshot, f *index.File) (all []*version) {
	if len(f.Records) == 0 {
		return nil
	}
	text, err := s.Text(f.Path)
	if err != nil { // it changed after it was indexed, so there are no words to compare
		text = strings.Repeat(" ", f.Records[len(f.Records)-1].Span.End)
	}
	p, vocabulary := &page{text: text}, s.Config().For(f.Path).Vocabulary
	p.lines = sync.OnceValue(func() *source.Mapper { return source.NewMapper(text, source.Bytes) })
	p.parse = sync.OnceValue(func() *markdown.Document {
		doc, _ := markdown.Parse(f.Path, text) // a file with records has been parsed before
		return doc
	})
	p.parts = sync.OnceValue(func() map[int][]record.Part {
		parts := map[int][]record.Part{}
		for _, r := range vocabulary.ParseInFull(f.Path, p.parse()).Records {
			parts[r.Span.Start] = r.Parts
		}
		return parts
	})
	if s.IsOpen(f.Path) {
		if doc, err := s.Document(f); err == nil {
			p.parse = func() *markdown.Document { return doc }
		}
	}
	for _, r := range f.Records {
		v := &version{Record: r, described: query.Describe(s, r), page: p}
		v.wording = sync.OnceValue(v.read)
		for _, stated := range r.Relations {
			found, expected := s.Resolve(r, stated)
			one := relation{query.Relation{Type: stated.Type, Target: stated.Target.Written, Partial: stated.Partial}, len(found) > 0, stated.Target.Written}
			if link := stated.Target.Link; link != nil {
				one.shown = link.Label()
			}
			if one.resolved {
				one.Target = found[0].Label
			}
			if one.resolved || expected {
				v.relations = append(v.relations, one)
			}
		}
		all = append(all, v)
	}
	return all
}

func (v *version) written() string { return v.Span.In(v.page.text) }

func (v *version) line() int { return v.page.lines().Position(v.Name().Start).Line + 1 }

// unchanged reports whether a later file, which may be nil, has the text of f and reads as the same records.
func unchanged(f *index.File, records []*index.Record, later *index.File) bool {
	return later != nil && f.Digest() == later.Digest() && slices.EqualFunc(records, later.Records, func(a, b *index.Record) bool {
		return a == b || a.ID == b.ID && a.Title == b.Title && a.State() == b.State() && a.Status.Word == b.Status.Word &&
			a.Series.Dir == b.Series.Dir && len(a.Relations) == len(b.Relations) && len(a.Claims) == len(b.Claims)
	})
}
