package refactor

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/indexpage"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/record"
)

// A Link is a relation to write between two records.
type Link struct {
	From, To *index.Record
	Type     record.RelationType
	// InPart limits it to a part of the earlier record, which Part may name.
	InPart bool
	Part   string
	// atOnce ends the earlier record even if the later is still open, because the user set its status.
	atOnce bool
}

// acting are the relations as the later record states them.
var acting = []record.RelationType{record.Supersedes, record.Amends, record.Resolves}

// ParseRelation reads the name of a relation that Link can write, such as "amends" or "superseded-by".
func ParseRelation(name string) (record.RelationType, error) {
	relation := record.RelationType(strings.Join(record.Words(strings.ToLower(name)), "-"))
	if !slices.Contains(acting, relation) && !slices.Contains(acting, relation.Inverse()) {
		return "", fmt.Errorf("%q is not a relation; choose supersedes, amends or resolves, or superseded-by, amended-by or resolved-by", name)
	}
	return relation, nil
}

// Write is the plan that writes whichever sides of the link are missing.
func (l Link) Write(d *edit.Draft) error {
	if !slices.Contains(acting, l.Type) {
		l = l.reversed()
	}
	if err := l.check(d); err != nil {
		return err
	}
	return l.write(d)
}

// Relate is Link.Write for one who gives the earlier record the status that ends it.
func Relate(from *index.Record, relation record.RelationType, to *index.Record) edit.Plan {
	return func(d *edit.Draft) error {
		if slices.ContainsFunc(d.Stated(from), func(e index.Edge) bool { return e.To == to && e.Type == relation && e.Partial }) {
			d.Note("%s still says that it %s %s only in part; reword that", from.Label, relation, to.Label)
		}
		return Link{From: from, To: to, Type: relation, atOnce: true}.Write(d)
	}
}

func (l Link) reversed() Link {
	l.From, l.To, l.Type = l.To, l.From, l.Type.Inverse()
	return l
}

// write is the one writer of both sides of a relation, given as the later record states it. A record that is
// still open changes no other: that side is written when it is accepted.
func (l Link) write(d *edit.Draft) error {
	from, said := d.Current(l.From), l.State(d)
	waits := from.State() == record.Open && l.Type != record.FromRFC && !l.atOnce
	switch {
	case waits && said:
		d.Note("%s stays as it is until %s is accepted: declog status %[2]s accepted", l.To.Label, l.From.Label)
	case wasNeverInForce(from) && l.From.Kind() != record.Rejected && l.Type != record.FromRFC && !l.atOnce && said:
	case !waits && l.reversed().State(d):
		if !said {
			d.Note("%s has no column in which to say that it %s %s", l.From.Label, l.Type, l.To.Label)
		}
	case said:
		d.Note("%s has no column in which to name %s", l.To.Label, l.From.Label)
	default:
		return fmt.Errorf("no column can say that %s %s %s, so nothing was written; add a column named \"Status\" or %q to %s",
			l.From.Label, l.Type, l.To.Label, record.English.Phrase(l.Type), l.From.File.Path)
	}
	return nil
}

func wasNeverInForce(r *record.Record) bool {
	return r.Status.Meaning == record.Declined || r.Status.Meaning == record.Withdrawn
}

// State writes the one side that From states, of To and any more records, and has its status and the indexes follow.
// It reports whether the record has room for that.
func (l Link) State(d *edit.Draft, more ...*index.Record) bool {
	r, ending := l.From, l.Type.Ending()
	if !style.CanRelate(r, l.Type) && r.File.Unreadable == "" {
		return false
	}
	targets := slices.DeleteFunc(append([]*index.Record{l.To}, more...), func(to *index.Record) bool {
		return slices.ContainsFunc(d.Stated(r), func(e index.Edge) bool { return e.Type == l.Type && e.To == to })
	})
	ends := ending != "" && !l.InPart
	if ends {
		retag(d, r, style.Word(d.Snapshot, r, ending))
	}
	if len(targets) > 0 {
		style.Relate(d, r, style.Relation{Type: l.Type, To: targets, InPart: l.InPart, Part: l.Part})
	}
	if now := d.Current(r); ends && (now.State() != record.Ended || len(targets) > 0 && now.Status.Meaning != ending) && style.Writable(r, record.StatusKey) {
		style.SetStatus(d, r, style.Word(d.Snapshot, r, ending), "")
	}
	var edges []index.Edge
	for _, to := range targets {
		edges = append(edges, index.Edge{From: r, To: to, Relation: record.Relation{Type: l.Type, Partial: l.InPart}})
	}
	for _, ix := range indexpage.Of(d.Snapshot, r.Series) {
		ix.Relate(d, edges)
	}
	if ending != "" {
		updateIndexes(d, r, d.Current(r))
	}
	return true
}

func (l Link) check(d *edit.Draft) error {
	from, to := l.From, l.To
	known := slices.IndexFunc(d.Edges(from), func(e index.Edge) bool { return e.To == to && e.Type == l.Type })
	switch {
	case from == to:
		return fmt.Errorf("%s cannot be linked to itself", from.Label)
	case (l.Type == record.Resolves) != (to.Kind() == record.Question) && from.Kind() != record.Question:
		return fmt.Errorf("%s is a %s; a question is resolved, and anything else is superseded or amended", to.Label, to.Kind())
	case from.Kind() == record.Question && (l.Type == record.Resolves || to.Kind() != record.Question):
		return fmt.Errorf("%s is a question, which decides nothing; did you mean the two the other way round?", from.Label)
	case known >= 0 && d.Edges(from)[known].Partial && !l.InPart && !l.atOnce:
		return fmt.Errorf("%s already %s a part of %s; to make that the whole, take it out of both records first", from.Label, l.Type, to.Label)
	case known >= 0 && !d.Edges(from)[known].Partial && l.InPart:
		return fmt.Errorf("%s already %s all of %s; to make that a part, take it out of both records first", from.Label, l.Type, to.Label)
	case known >= 0:
	case l.Type != record.Resolves && (wasNeverInForce(from.Record) || from.Kind() == record.Rejected) && !l.atOnce:
		return fmt.Errorf("%s is not in force, so it changes no other record", from.Label)
	case l.Type == record.Supersedes && slices.Contains(d.Chain(from), to):
		return fmt.Errorf("%s cannot supersede %s, because the chain would return to its start", from.Label, to.Label)
	case l.Type == record.Amends || l.InPart:
		return standsToday(d, to, "change")
	}
	return nil
}

// standsToday fails for a record that another has superseded.
func standsToday(d *edit.Draft, r *index.Record, verb string) error {
	if latest := d.Latest(r); latest != nil {
		return fmt.Errorf("%s is already superseded; %s %s, which stands today", r.Label, verb, latest.Label)
	}
	return nil
}

// linkOf returns a relation that a record states as a link, with the part that it names in brackets.
func linkOf(d *edit.Draft, e index.Edge) Link {
	l := Link{From: e.From, To: e.To, Type: e.Type, InPart: e.Partial}
	line, _, _ := strings.Cut(d.Original(e.From.File.Path)[e.Target.Span.End:], "\n")
	if parenthetical, ok := strings.CutPrefix(line, " ("); ok && e.Partial {
		parenthetical = parenthetical[:max(strings.LastIndexByte(parenthetical, ')'), 0)]
		l.Part = html.UnescapeString(strings.TrimLeft(strings.TrimPrefix(parenthetical, shape.LanguageOf(d.Snapshot, e.From).InPart()), ": "))
		l.Part = strings.ReplaceAll(l.Part, `\`, "")
	}
	return l
}

// NewAmendment drafts a record that amends another. Its title is the draft's Answer, or else is made from the old one.
func NewAmendment(old *index.Record, owner func() string) edit.Plan {
	return func(d *edit.Draft) error {
		return New(Spec{Title: cmp.Or(d.Answer, "Amend: "+old.Title), Owner: owner(), Amends: []*index.Record{old}})(d)
	}
}

// NewPartialSuccessor drafts a record that supersedes the part of another that the draft's Answer names.
func NewPartialSuccessor(old *index.Record, owner func() string) edit.Plan {
	return func(d *edit.Draft) error {
		title := "Replace " + cmp.Or(d.Answer, "a part") + ": " + old.Title
		return New(Spec{Title: title, Owner: owner(), Supersedes: []*index.Record{old}, Part: d.Answer, inPart: true})(d)
	}
}
