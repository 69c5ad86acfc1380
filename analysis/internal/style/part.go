package style

import (
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// RelateInPart writes one side of a relation that holds only for a part, which may be unnamed. It never
// joins a list of whole relations, or goes in front matter, where another tool would take it for the whole.
func RelateInPart(d *edit.Draft, r *index.Record, relation record.RelationType, to *index.Record, part string) {
	file, before, language := r.File.Path, d.Current(r), LanguageOf(d.Snapshot, r)
	text, state, stated := d.Text(file), before.State(), len(before.Relations)
	target, inPart := Reference(d.Snapshot, r, to, relation, false), language.InPart()
	part = strings.ReplaceAll(Escape(strings.Join(strings.Fields(part), " ")), "·", "&middot;") // which would start another field
	// The limit follows the target, unless the phrase has it.
	limited, named := target+" ("+inPart+")", target
	if part != "" {
		limited, named = target+" ("+inPart+": "+part+")", target+" ("+part+")"
	}
	sample, hasSample := sampleEdge(d.Snapshot, r.Series, func(e index.Edge) bool { return e.Type == relation && e.Partial && opensStatus(e) })
	whole, hasWhole := sampleEdge(d.Snapshot, r.Series, func(e index.Edge) bool { return e.Type == relation && !e.Partial })
	status, field, beside := before.Field(record.StatusKey), before.Field(record.Key(relation)), neighbour(before)
	// The status can tell of one such relation, if it says no more than that the record is open or in force.
	inStatus := endings[relation] != "" && language == record.English && !before.Status.Partial && state != record.Ended && state != record.Unknown &&
		(state == record.Open) == (relation == record.ResolvedBy) && (status == nil || status.Syntax != record.InHeader && status.Syntax != record.InSection)
	switch line := language.Phrase(relation) + " " + limited; {
	case inStatus && hasSample && len(record.Words(between(d, sample))) <= 4:
		SetStatus(d, r, strings.TrimSpace(between(d, sample)), " "+named)
	case inStatus && (relation == record.ResolvedBy || whole.Host == record.StatusKey || r.Form.HasColumns() && field == nil):
		word, joint := statusPhrase(d, r, relation, whole, hasWhole)
		SetStatus(d, r, CaseLike("partially "+word, word), joint+named)
	case field != nil && field.Syntax != record.InHeader && IsVacant(field.Text):
		d.Edit(file, Fill(text, *field, limited))
	case r.Form.HasColumns():
		d.Fail("the row of %s has no empty cell in which to say so; add %q to it by hand", r.Label, line)
	case status != nil && status.Syntax == record.InSection:
		if language == record.English { // so that a reader of the status alone is not misled
			line = "Partially " + strings.ToLower(language.Phrase(relation)) + " " + named
		}
		d.Insert(file, source.Line(text, status.Lines.End).End, "\n\n"+line)
	case beside != nil && beside.Syntax != record.InHeader:
		d.Edit(file, besideField(text, before, *beside, record.Key(relation), fieldName(record.Key(relation), beside.Name.In(text), false, language), limited))
	default:
		doc, _ := d.Parse(file)
		d.Edit(file, underTitle(doc, before, "- **"+language.Phrase(relation)+":** "+limited))
	}
	partial := func(r *record.Record) int {
		return len(slices.DeleteFunc(slices.Clone(r.Relations), func(stated record.Relation) bool { return !stated.Partial }))
	}
	if after := d.Current(r); after.State() != state || len(after.Relations) != stated+1 || partial(after) != partial(before)+1 {
		d.Fail("%s would not be read as meant after saying %q; word the part otherwise, or write it by hand", r.Label, language.Phrase(relation)+" "+limited)
	}
}
