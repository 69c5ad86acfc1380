package style

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// A Relation is one side of a relation, to be written.
type Relation struct {
	Type record.RelationType
	To   []*index.Record
	// InPart limits it to a part of the earlier record, which Part may name.
	InPart bool
	Part   string
}

// CanRelate reports whether a record has room to state a relation.
func CanRelate(r *index.Record, t record.RelationType) bool {
	if t.Ending() != "" {
		return Writable(r, record.StatusKey, record.Key(t))
	}
	return Writable(r, record.Key(t))
}

// Relate writes one side of a relation into a record, once in each place that its log uses.
func Relate(d *edit.Draft, r *index.Record, rel Relation) {
	w := relater{Relation: rel, d: d, r: r, sh: shape.Of(d.Snapshot, r.Series)}
	before := d.Current(r)
	if rel.InPart {
		w.inPart()
		saysOnlyThat := len(d.Current(r).Relations) == len(before.Relations)+1 // the words for the part may state another
		d.Mean(r, "part", "meant", func(now *record.Record) bool { return saysOnlyThat && now.State() == before.State() })
	} else {
		for place, places := shape.InLinks, w.places(); place <= shape.InStatus; place <<= 1 {
			if places&place != 0 {
				w.at(place)
			}
		}
	}
	count := func(r *record.Record) int {
		return len(slices.DeleteFunc(slices.Clone(r.Relations), func(own record.Relation) bool { return own.Type != rel.Type || rel.InPart && !own.Partial }))
	}
	least := count(before) + len(rel.To)
	d.Mean(r, string(rel.Type), "saying "+strconv.Quote(record.English.Phrase(rel.Type)+" "+rel.To[0].Label), func(now *record.Record) bool { return count(now) >= least })
}

type relater struct {
	Relation
	d  *edit.Draft
	r  *index.Record
	sh *shape.Shape
}

// places returns where the relation goes: where the record has such a relation or a blank for one, and where its log usually does.
func (w relater) places() shape.Places {
	now, usual := w.d.InFull(w.r).Record, w.sh.Places(w.Type)
	var own shape.Places
	for _, place := range []shape.Places{shape.InLinks, shape.InHeader, shape.InBody, shape.InStatus} {
		if w.last(place) != nil || w.field(place) != nil {
			own |= place
		}
	}
	status, header := shownStatus(now), neighbour(now, true)
	inSection := status != nil && status.Syntax == record.InSection
	if w.Type.Ending() == "" && !inSection && usual&shape.InStatus != 0 {
		usual = usual&^shape.InStatus | shape.InBody
	}
	if status != nil && status.Syntax == record.InHeader && usual&shape.InHeader != 0 { // front matter says it once
		usual &^= shape.InStatus
	}
	_, keepsLinks := w.sh.Edge(func(e index.Edge) bool { return e.Host == record.LinksKey })
	_, keepsKeys := w.sh.Field(w.r.Form, func(f record.Field) bool {
		return f.Syntax == record.InHeader && (f.Key == record.Key(record.Supersedes) || f.Key == record.Key(record.SupersededBy))
	})
	switch {
	case own != 0 && own&usual != own:
		return own
	case w.r.Form.HasColumns():
		return cmp.Or(own, shape.InStatus)
	case usual != 0:
		return usual
	case keepsLinks:
		return shape.InLinks
	case header != nil && (keepsKeys || w.sh.Strict):
		return shape.InHeader
	case w.Type.Ending() != "", inSection && w.Type != record.FromRFC && w.Type != record.DecidedBy:
		return shape.InStatus
	case findSpot(w.d, w.r, record.Key(w.Type), 0).inHeader:
		return shape.InHeader
	}
	return shape.InBody
}

// last returns the last relation of the type that the record has in a place, if another can join it.
func (w relater) last(place shape.Places) *record.Relation {
	now := w.d.InFull(w.r)
	for i, own := range slices.Backward(now.Relations) {
		if own.Type == w.Type && shape.PlaceOf(now.Record, own) == place && (!own.Partial || w.Type == record.ResolvedBy) {
			return &now.Relations[i]
		}
	}
	return nil
}

// field returns the record's field for the relation in a place, if it is blank or is the only one that there can be.
func (w relater) field(place shape.Places) *record.Field {
	now := w.d.InFull(w.r)
	i := slices.IndexFunc(now.Fields, func(f record.Field) bool {
		inHeader := f.Syntax == record.InHeader
		return f.Key == record.Key(w.Type) && (place == shape.InHeader && inHeader || place == shape.InBody && !inHeader && record.IsVacant(f.Text))
	})
	if i < 0 {
		return nil
	}
	return &now.Fields[i]
}

func (w relater) name(to *index.Record, inHeader bool) string {
	return Reference(w.d.Snapshot, w.r, to, w.Type, inHeader)
}

// at writes the relation in one place. All targets after the first join its list in one edit.
func (w relater) at(place shape.Places) {
	rest := w.To
	for len(rest) > 0 && (w.last(place) == nil || place == shape.InLinks) {
		w.start(place, rest[0])
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return
	}
	now, last := w.d.InFull(w.r), *w.last(place)
	host := now.HostOf(last)
	var all source.Edit
	for _, to := range rest {
		e := appendTarget(now.Doc.Text, last, w.name(to, host != nil && host.Syntax == record.InHeader))
		all.Span, all.New = e.Span, all.New+e.New
	}
	now.Edit(all)
}

// start writes the relation where the record has none of its type yet.
func (w relater) start(place shape.Places, to *index.Record) {
	d, r, now := w.d, w.r, w.d.InFull(w.r)
	text, status, field := now.Doc.Text, shownStatus(now.Record), w.field(place)
	example, known := w.sh.Edge(func(e index.Edge) bool { return e.Type == w.Type && !e.Partial && e.Host == record.StatusKey })
	switch {
	case place == shape.InLinks && addLink(d, r, w.Type, to):
	case field != nil && record.IsVacant(field.Text):
		now.Edit(fillLike(d, r, *field, w.name(to, place == shape.InHeader)))
	case field != nil: // a second key would be invalid YAML
		d.Fail("%s of %s already says %q; add %s to it by hand", field.Name.In(text), r.Label, field.Text, to.Label)
	case place == shape.InStatus && w.Type.Ending() != "":
		word, joint := statusPhrase(d, r, w.Type, example, known)
		inHeader := status != nil && status.Syntax == record.InHeader || status == nil && findSpot(d, r, record.StatusKey, 0).inHeader
		SetStatus(d, r, word, joint+w.name(to, inHeader))
	case place == shape.InStatus && status != nil && status.Syntax == record.InSection:
		phrase := shape.LanguageOf(d.Snapshot, r).Phrase(w.Type) + " "
		if known {
			phrase = shape.Capital(w.sh.Phrase(example))
		}
		now.Insert(source.Line(text, status.Lines.End).End, "\n\n"+phrase+w.name(to, false))
	default:
		s := findSpot(d, r, record.Key(w.Type), min(max(place, shape.InHeader), shape.InBody))
		s.write(w.name(to, s.inHeader))
	}
}

// inPart writes a relation that holds only for a part. It joins no list of whole relations, and goes in no
// front matter, where another tool would take it for the whole.
func (w relater) inPart() {
	d, r, now := w.d, w.r, w.d.InFull(w.r)
	text, language := now.Doc.Text, shape.LanguageOf(d.Snapshot, r)
	target := w.name(w.To[0], false)
	// The limit follows the target, unless the phrase has it.
	limited, named := target+" ("+language.InPart()+")", target
	if part := InCell(inField(w.Part)); part != "" {
		limited, named = target+" ("+language.InPart()+": "+part+")", target+" ("+part+")"
	}
	example, known := w.sh.Edge(func(e index.Edge) bool { return e.Type == w.Type && e.Partial && shape.OpensStatus(e) })
	whole, knowsWhole := w.sh.Edge(func(e index.Edge) bool { return e.Type == w.Type && !e.Partial })
	status, field, state := shownStatus(now.Record), w.field(shape.InBody), now.State()
	// The status can tell of one such relation, if it says no more than that the record is open or in force.
	inStatus := w.Type.Ending() != "" && language == record.English && !now.Status.Partial && state != record.Ended && state != record.Unknown &&
		(state == record.Open) == (w.Type == record.ResolvedBy) && (status == nil || status.Syntax != record.InHeader && status.Syntax != record.InSection)
	switch line, last := language.Phrase(w.Type)+" "+limited, w.last(shape.InStatus); {
	case last != nil && last.Partial && last.Source == record.Stated && w.Part == "":
		now.Edit(appendTarget(text, *last, named))
	case inStatus && known && len(record.Words(w.sh.Phrase(example))) <= 4:
		SetStatus(d, r, strings.TrimSpace(w.sh.Phrase(example)), " "+named)
	case inStatus && (w.Type == record.ResolvedBy || whole.Host == record.StatusKey || r.Form.HasColumns() && field == nil):
		word, joint := statusPhrase(d, r, w.Type, whole, knowsWhole)
		SetStatus(d, r, shape.CaseLike("partially "+word, word), joint+named)
	case field != nil:
		now.Edit(Fill(text, *field, limited))
	case r.Form.HasColumns():
		d.Fail("the row of %s has no empty cell in which to say so; add %q to it by hand", r.Label, line)
	case status != nil && status.Syntax == record.InSection:
		if language == record.English { // so that a reader of the status alone is not misled
			line = "Partially " + strings.ToLower(language.Phrase(w.Type)) + " " + named
		}
		now.Insert(source.Line(text, status.Lines.End).End, "\n\n"+line)
	default:
		findSpot(d, r, record.Key(w.Type), shape.InBody).write(limited)
	}
}

// shownStatus returns the status field that readers see, or else any, or nil.
func shownStatus(r *record.Record) *record.Field {
	if i := slices.IndexFunc(r.Fields, showsStatus); i >= 0 {
		return &r.Fields[i]
	}
	return r.Field(record.StatusKey)
}
