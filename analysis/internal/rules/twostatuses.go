package rules

import (
	"fmt"

	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// otherStatus returns the first status field of a record that disagrees with the status that counts.
// Words for one stage, such as "Draft" and "Proposed", or "Deprecated" and "Superseded", agree.
func (p *pass) otherStatus(r *index.Record) (record.Field, record.Status) {
	own := r.Status
	for _, f := range r.Fields {
		if f.Key != record.StatusKey || f.Value.Covers(own.Span) || own.Meaning == "" {
			continue
		}
		other := p.Config().For(r.File.Path).Vocabulary.Status(f.Text, source.Range(0, len(f.Text)))
		if other.Meaning != "" && (other.State() != own.State() || own.State() == record.Ended && other.Meaning != own.Meaning && (!wasInForce(own) || !wasInForce(other))) {
			return f, other
		}
	}
	return record.Field{}, record.Status{}
}

func wasInForce(s record.Status) bool {
	return s.Meaning == record.Superseded || s.Meaning == record.Deprecated
}

func (p *pass) checkStatusesAgree(r *index.Record) {
	field, other := p.otherStatus(r)
	if other.Word == "" {
		return
	}
	f := Finding{
		ID:      r.Label + ":statuses",
		Message: fmt.Sprintf("%s is %s here, but %s elsewhere; make the two agree", r.Label, quote(other.Word), quote(r.Status.Word)),
		Related: []Related{{r.File.Location(r.Status.Span), "the other status"}},
	}
	f.Guess = r.Status.Source == record.Guessed || field.Syntax > record.InBadge
	words := []string{r.Status.Word, other.Word}
	if r.Status.Span.Len() == 0 { // no edit changes what its folder says
		f.Message = fmt.Sprintf("%s is %s here, but is filed under %s; make the two agree", r.Label, quote(other.Word), quote(r.Status.Word))
		f.Related, words = nil, words[:1]
	}
	for _, word := range words {
		f.Fixes = append(f.Fixes, Fix{Title: "Make both " + quote(word), Broad: true, Plan: refactor.Reword(r, word)})
	}
	p.report(field.Value, f)
}
