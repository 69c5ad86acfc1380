package edit

import (
	"slices"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A Passage is a record as it now stands, with its parts, and the document that their spans refer to.
// That is its file or, so that a fix costs the same in a file of any size, an excerpt of it.
type Passage struct {
	*record.Record
	Doc *markdown.Document

	d     *Draft
	file  string
	shift int // from an offset in Doc to one in the file
}

// InFile returns where a span of the passage is in its file.
func (p Passage) InFile(span source.Span) source.Span { return span.Shift(p.shift) }

// Edit is that of the draft, for spans of the passage. The passage is out of date afterwards.
func (p Passage) Edit(edits ...source.Edit) { p.d.Edit(p.file, shifted(edits, p.shift)...) }

// Insert is Edit for one offset.
func (p Passage) Insert(offset int, text string) { p.d.Insert(p.file, offset+p.shift, text) }

// Current returns what a record now says. To find where it says it, use InFull.
func (d *Draft) Current(r *index.Record) *record.Record {
	if f := d.files[r.File.Path]; f == nil || !f.changed() {
		return r.Record
	}
	return d.InFull(r).Record
}

// InFull returns a record as it now stands.
func (d *Draft) InFull(r *index.Record) Passage {
	if p := d.excerpt(r); p != nil {
		return *p
	}
	file := r.File.Path
	if !d.open(file).changed() {
		reading, err := d.Read(r.File)
		if err != nil {
			d.Fail("cannot change %s: %w", file, err)
		}
		return Passage{reading.InFull(r).Record, reading.Doc, d, file, 0}
	}
	doc, page := d.Parse(file)
	// A record with no id is known by its anchor, which a tag in its title changes.
	retagged := func(now *record.Record) bool {
		return r.IsNamed() && now.Title == r.Title && !slices.ContainsFunc(page.Records, func(other record.Record) bool { return other.ID == r.ID })
	}
	twins := 0
	for _, other := range r.File.Records[:max(slices.Index(r.File.Records, r), 0)] {
		if other.ID == r.ID {
			twins++
		}
	}
	for i := range page.Records {
		if now := &page.Records[i]; now.ID == r.ID || now.Form.OwnsFile() || retagged(now) {
			if twins--; twins < 0 {
				now.ID, now.Label = r.ID, r.Label
				return Passage{now, doc, d, file, 0}
			}
		}
	}
	d.Fail("the change would lose %s from %s", r.Label, file)
	return Passage{}
}

// An excerpt is a record and the one on either side of it, which can be read without the rest of their file.
type excerpt struct {
	near []*index.Record
	lead string      // the heading and the table's head that they stand under
	span source.Span // in the file as it was
	last *Passage    // as it was last read
}

// excerpt reads a record with only its neighbours. It returns nil unless that shows all that reading the file would:
// the three read alone as they do in the file, the draft has touched no other record, and the neighbours are unaltered.
func (d *Draft) excerpt(r *index.Record) *Passage {
	f, all := d.open(r.File.Path), r.File.Records
	if r.Form.OwnsFile() || len(all) == 0 {
		return nil
	}
	if f.excerpts[r] == nil {
		f.excerpts[r] = d.cut(r)
	}
	x := f.excerpts[r]
	body := source.Range(all[0].Span.Start, all[len(all)-1].Span.End)
	if x.last == nil || slices.ContainsFunc(f.Edits, func(e source.Edit) bool { return e.Span.Meets(body) && !x.span.Covers(e.Span) }) {
		return nil
	}
	now := f.follow(x.span)
	if text := x.lead + now.In(f.text); text != x.last.Doc.Text {
		x.last = d.readAlone(r, x.near, text)
	}
	if x.last != nil {
		x.last.shift = now.Start - len(x.lead)
	}
	return x.last
}

// cut returns a record's excerpt of the file as it was.
func (d *Draft) cut(r *index.Record) *excerpt {
	text, all := d.Original(r.File.Path), r.File.Records
	i, _ := slices.BinarySearchFunc(all, r, func(a, b *index.Record) int { return a.Span.Start - b.Span.Start })
	x := &excerpt{near: all[max(i-1, 0):min(i+2, len(all))]}
	first := x.near[0]
	x.span = source.Range(first.Span.Start, x.near[len(x.near)-1].Span.End)
	if h := headingOver(r.File.Headings, first); h != nil {
		x.lead = h.Span.In(text) + "\n\n"
	}
	if i := slices.IndexFunc(first.Fields, func(f record.Field) bool { return f.Syntax == record.InCell }); i >= 0 && first.Form.HasColumns() {
		x.lead += markdown.TableHead(text, first.Fields[i].Name.Start).In(text) + "\n"
	}
	if p := d.readAlone(r, x.near, x.lead+x.span.In(text)); p != nil && factsOf(p.Record) == factsOf(r.Record) {
		x.last = p
	}
	return x
}

// headingOver returns the heading of the section that holds a record, or nil.
func headingOver(headings []markdown.Heading, r *index.Record) *markdown.Heading {
	own, _ := slices.BinarySearchFunc(headings, r.Span.Start, func(h markdown.Heading, start int) int { return h.Span.Start - start })
	for i := own - 1; i >= 0; i-- {
		if !r.Form.HasHeading() || headings[i].Level < headings[own].Level {
			return &headings[i]
		}
	}
	return nil
}

// readAlone finds a record in the text of its excerpt. It returns nil if the others there do not read as they did.
func (d *Draft) readAlone(r *index.Record, near []*index.Record, text string) (found *Passage) {
	doc, page, err := d.ParseAs(r.File.Path, text)
	if err != nil || len(page.Records) != len(near) {
		return nil
	}
	for i, was := range near {
		switch now := &page.Records[i]; {
		case now.Form != was.Form || was != r && factsOf(now) != factsOf(was.Record):
			return nil
		case was != r:
		case r.Unprefixed && now.Evidence != r.Evidence, !r.IsNamed() && now.ID != r.ID:
			return nil // where headings have no ids, one more with a date can make the rest mere sections
		default:
			now.ID, now.Label = r.ID, r.Label
			found = &Passage{Record: now, Doc: doc, d: d, file: r.File.Path}
		}
	}
	return found
}

// EditOriginal runs a step whose edits refer to a span of a file as it was. It does nothing and reports false if
// the draft has touched that span.
func (d *Draft) EditOriginal(file string, span source.Span, step func() []source.Edit) bool {
	f := d.open(file)
	if slices.ContainsFunc(f.Edits, func(e source.Edit) bool { return e.Span.Meets(span) }) {
		return false
	}
	d.Edit(file, shifted(step(), f.follow(span).Start-span.Start)...)
	return true
}

// follow returns where a span of the file as it was is now. No edit may cross an end of it.
func (f *draftFile) follow(span source.Span) source.Span {
	now := span
	for _, e := range f.Edits {
		if span.Covers(e.Span) {
			now.End += growth(e)
		} else if e.Span.Start < span.Start {
			now = now.Shift(growth(e))
		}
	}
	return now
}
