package analysis

import (
	"fmt"
	"path"
	"slices"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/analysis/navigate"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// Offers returns the changes that make sense at a span of a file, whether or not anything is wrong there.
func Offers(s index.Snapshot, env Env, f *index.File, span source.Span) (offers []Fix) {
	if f.Source || f.Template || f.Unreadable != "" {
		return nil
	}
	rewrite := func(title string, span source.Span, text string) {
		offers = append(offers, Fix{Title: title, Plan: func(d *edit.Draft) error {
			d.Replace(f.Path, span, text)
			return nil
		}})
	}
	for _, m := range f.Mentions {
		if !m.Span.Meets(span) || m.InCode || m.Span.Start < f.BodyStart {
			continue
		}
		found, _ := s.Mentioned(f, m)
		for _, r := range found {
			if text, err := s.Text(f.Path); err == nil {
				at := m.Span
				if at.Start > 0 && at.End < len(text) && text[at.Start-1] == '[' && text[at.End] == ']' {
					at = source.Range(at.Start-1, at.End+1)
				}
				link := s.WriteLink(m.Span.In(text), f.Path, r.File.Path, r.Slug, s.UsualLink(f.Path, r.Series))
				rewrite(fmt.Sprintf("Turn %s into a link to %q", m.Span.In(text), r.Title), at, style.FitAt(text, at.Start, link))
			}
		}
	}
	r := f.RecordAt(span.Start)
	if r == nil {
		if len(f.Headings) > 0 && f.Headings[0].Span.Meets(span) {
			offers = append(offers, splits(s, f)...)
		}
		return offers
	}
	for _, named := range r.Paths {
		if !named.Span.Meets(span) || path.Ext(named.Text) == "" {
			continue
		}
		if files := s.Named(path.Base(named.Text)); len(files) == 1 && files[0] != path.Join(".", named.Text) && files[0] != path.Join(path.Dir(f.Path), named.Text) {
			rewrite("Write the full path, "+files[0], named.Span, files[0])
		}
	}
	offers = append(offers, links(s, r, span)...)
	if r.Heading.Meets(span) || slices.ContainsFunc(r.Fields, func(f record.Field) bool { return f.Key == record.StatusKey && f.Lines.Meets(span) }) {
		offers = slices.Concat(offers, changes(s, env, r), splits(s, f))
	}
	return offers
}

// changes returns what can be done to a record as it stands.
func changes(s index.Snapshot, env Env, r *index.Record) (offers []Fix) {
	status := func(verb string, meaning record.Meaning) {
		if style.Writable(r, record.StatusKey) && (!s.Habits(r.Series).Strict || slices.Contains(r.Kind().Meanings(), meaning)) {
			offers = append(offers, Fix{Title: verb + " " + r.Label, Broad: true, Plan: refactor.Status(r, string(meaning), env.User)})
		}
	}
	switch open := r.State() == record.Open; {
	case open && r.Kind() == record.Question:
		offers = append(offers, Fix{Title: "Answer " + r.Label + " with a new decision", Prompt: "The decision's title", Broad: true, Plan: refactor.NewSuccessor(r, env.User)})
		offers = append(offers, Fix{Title: "Answered by an existing decision…", Prompt: "The decision's id", Broad: true, Plan: answeredBy(r)})
		status("Withdraw", record.Withdrawn)
	case open:
		status("Accept", record.Accepted)
		status("Reject", record.Declined)
		status("Withdraw", record.Withdrawn)
	case CanSupersede(s, r):
		offers = append(offers, Fix{Title: "Supersede " + r.Label + " with a new record", Prompt: "The new record's title", Broad: true, Plan: refactor.NewSuccessor(r, env.User)})
		offers = append(offers,
			Fix{Title: "Supersede a part of " + r.Label + " with a new record", Prompt: partPrompt, Broad: true, Plan: refactor.NewPartialSuccessor(r, env.User)},
			Fix{Title: "Amend " + r.Label + " with a new record", Prompt: "The new record's title", Broad: true, Plan: refactor.NewAmendment(r, env.User)})
	}
	if r.ID.Stem == "" {
		offers = append(offers, Fix{Title: "Renumber " + r.Label + " to the next free number", Broad: true, Plan: refactor.RenumberNext(r)})
	}
	return offers
}

// answeredBy returns the plan that has the decision named in the draft's Answer resolve a question.
func answeredBy(question *index.Record) edit.Plan {
	return func(d *edit.Draft) error {
		if d.Answer == "" {
			d.Note("say which decision answers it: declog link ID resolves %s", question.Label)
			return nil
		}
		decision, err := navigate.Find(d.Snapshot, d.Answer)
		if err != nil {
			return err
		}
		return refactor.Link{From: decision, To: question, Type: record.Resolves}.Write(d)
	}
}

const partPrompt = `Which part, such as "the retry clause"`

// links returns the relations that could join a record to one that it names at a span, if none does yet.
func links(s index.Snapshot, r *index.Record, span source.Span) (offers []Fix) {
	var named []*index.Record
	for _, m := range r.File.Mentions {
		if m.Span.Meets(span) && r.Span.Covers(m.Span) {
			named, _ = s.Mentioned(r.File, m)
		}
	}
	if l := r.File.LinkAt(span.Start); l != nil && l.Local() && s.Target(l) != nil {
		named = []*index.Record{s.Target(l)}
	}
	if len(named) != 1 || named[0] == r || slices.ContainsFunc(s.Edges(r), func(e index.Edge) bool { return e.To == named[0] }) {
		return nil
	}
	from, to := r, named[0]
	if from.Kind() == record.Question {
		from, to = to, from
	}
	offer := func(relation record.RelationType, inPart bool) {
		fix := Fix{Title: fmt.Sprintf("Record that %s %s %s", from.Label, relation, to.Label), Broad: true, Plan: func(d *edit.Draft) error {
			return refactor.Link{From: from, To: to, Type: relation, InPart: inPart, Part: d.Answer}.Write(d)
		}}
		if inPart {
			fix.Title, fix.Prompt = fix.Title+" in part", partPrompt
		}
		offers = append(offers, fix)
	}
	switch {
	case from.Kind() == record.Question || from.State() == record.Ended:
	case to.Kind() == record.Question && to.State() == record.Open:
		offer(record.Resolves, false)
		offer(record.Resolves, true)
	case CanSupersede(s, to):
		offer(record.Amends, false)
		offer(record.Supersedes, false)
		offer(record.Supersedes, true)
	}
	return offers
}

// CanSupersede reports whether a new record can take a record's place: it is a decision that may be in force, and none has yet.
func CanSupersede(s index.Snapshot, r *index.Record) bool {
	return r.MayBind() && r.File.Unreadable == "" && len(s.Successors(r)) == 0
}

func splits(s index.Snapshot, f *index.File) (offers []Fix) {
	for _, by := range refactor.SplitKeys {
		if len(f.Records) > 1 && len(refactor.Parts(s, f, by)) > 0 {
			offers = append(offers, Fix{Title: "Split this file by " + by, Broad: true, Plan: refactor.SplitBy(f, by)})
		}
	}
	return offers
}
