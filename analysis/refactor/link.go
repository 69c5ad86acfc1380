package refactor

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"declog/analysis/edit"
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

// Write is the plan that writes whichever sides of the link are missing. A record that is still open
// changes no other: that side is written when it is accepted.
func (l Link) Write(d *edit.Draft) error {
	if !slices.Contains(acting, l.Type) {
		l.From, l.To, l.Type = l.To, l.From, l.Type.Inverse()
	}
	from, to := l.From, l.To
	if err := l.check(d); err != nil {
		return err
	}
	canSay, canAnswer := style.CanRelate(from, l.Type), style.CanRelate(to, l.Type.Inverse())
	switch {
	case from.State() == record.Open:
		l.say(d)
		d.Note("%s stays as it is until %s is accepted: declog status %[2]s accepted", to.Label, from.Label)
	case canSay && canAnswer && !l.InPart, !canSay && !canAnswer:
		return Relate(from, l.Type, to)(d)
	case !canSay:
		d.Note("%s has no room to say that it %s %s", from.Label, l.Type, to.Label)
		l.answer(d)
	case !canAnswer:
		d.Note("%s has no room to name %s", to.Label, from.Label)
		l.say(d)
	default:
		l.say(d)
		l.answer(d)
	}
	return nil
}

func (l Link) check(d *edit.Draft) error {
	from, to := l.From, l.To
	known := slices.IndexFunc(d.Edges(from), func(e index.Edge) bool { return e.To == to && e.Type == l.Type })
	switch meaning := from.Status.Meaning; {
	case from == to:
		return fmt.Errorf("%s cannot be linked to itself", from.Label)
	case (l.Type == record.Resolves) != (to.Kind() == record.Question) && from.Kind() != record.Question:
		return fmt.Errorf("%s is a %s; a question is resolved, and anything else is superseded or amended", to.Label, to.Kind())
	case from.Kind() == record.Question && (l.Type == record.Resolves || to.Kind() != record.Question):
		return fmt.Errorf("%s is a question, which decides nothing; did you mean the two the other way round?", from.Label)
	case known >= 0 && d.Edges(from)[known].Partial && !l.InPart:
		return fmt.Errorf("%s already %s a part of %s; to make that the whole, take it out of both records first", from.Label, l.Type, to.Label)
	case known >= 0 && !d.Edges(from)[known].Partial && l.InPart:
		return fmt.Errorf("%s already %s all of %s; to make that a part, take it out of both records first", from.Label, l.Type, to.Label)
	case known >= 0:
	case l.Type != record.Resolves && (meaning == record.Declined || meaning == record.Withdrawn || from.Kind() == record.Rejected):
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

// say writes the later record's side.
func (l Link) say(d *edit.Draft) {
	switch {
	case states(d, l.From, l.Type, l.To):
	case l.InPart:
		style.RelateInPart(d, l.From, l.Type, l.To, l.Part)
	default:
		relate(d, l.From, l.Type, l.To, false)
	}
}

// answer writes the earlier record's side.
func (l Link) answer(d *edit.Draft) {
	switch inverse := l.Type.Inverse(); {
	case states(d, l.To, inverse, l.From):
	case l.InPart:
		style.RelateInPart(d, l.To, inverse, l.From, l.Part)
		updateIndexes(d, l.To)
	default:
		answer(d, l.To, inverse, l.From, false)
	}
}

// linkOf returns a relation that a record states as a link, with the part that it names in brackets.
func linkOf(d *edit.Draft, e index.Edge) Link {
	l := Link{From: e.From, To: e.To, Type: e.Type, InPart: e.Partial}
	line, _, _ := strings.Cut(d.Original(e.From.File.Path)[e.Target.Span.End:], "\n")
	if aside, ok := strings.CutPrefix(line, " ("); ok && e.Partial {
		aside = aside[:max(strings.LastIndexByte(aside, ')'), 0)]
		l.Part = html.UnescapeString(strings.TrimLeft(strings.TrimPrefix(aside, style.LanguageOf(d.Snapshot, e.From).InPart()), ": "))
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
