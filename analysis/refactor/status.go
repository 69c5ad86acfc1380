package refactor

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// Status gives a record a status, and does what follows from it. Accepting a record ends what it
// supersedes and resolves. Closing an RFC drafts its ADR, in the name of owner, where the team keeps ADRs.
func Status(r *index.Record, status string, owner func() string) edit.Plan {
	return func(d *edit.Draft) error {
		word, meaning, err := statusWord(d, r, status)
		if err != nil {
			return err
		}
		successors, edges := d.Successors(r), d.Edges(r)
		resolver := slices.IndexFunc(edges, func(e index.Edge) bool {
			return e.Type == record.ResolvedBy && !e.Partial && r.Status.Meaning == record.Resolved
		})
		switch {
		case meaning == record.Superseded && len(successors) == 0:
			return fmt.Errorf("nothing supersedes %s yet; name its successor with --by ID, or write one with: declog new TITLE --supersedes %[1]s", r.Label)
		case meaning == record.Superseded:
			return Relate(successors[0], record.Supersedes, r)(d)
		case len(successors) > 0 && meaning != record.Deprecated:
			return fmt.Errorf("%s is superseded by %s; take that relation out of both records first", r.Label, successors[0].Label)
		case resolver >= 0 && meaning != record.Resolved:
			return fmt.Errorf("%s is resolved by %s; take that relation out of both records first", r.Label, edges[resolver].To.Label)
		}
		// Where the folder alone gives the status, moving the record is the whole change.
		if !r.Filed || r.Field(record.StatusKey) != nil || folderFor(d, r, word) == "" {
			setStatus(d, r, word)
		}
		if meaning == record.Accepted {
			for _, edge := range d.Stated(r) {
				if edge.Type == record.Resolves && edge.To.Kind() != record.Question {
					continue
				}
				// What ends a record is always written. The rest waited only if this one was open.
				ends := edge.Type == record.Supersedes && !edge.Partial || edge.Type == record.Resolves
				waited := r.State() == record.Open && slices.Contains(acting, edge.Type) && style.CanRelate(edge.To, edge.Type.Inverse()) && !slices.ContainsFunc(r.Relations, record.Relation.Disputed)
				if ends || waited {
					linkOf(d, edge).answer(d)
				}
			}
		}
		if r.Filed {
			return refile(d, r, word)
		}
		decided := slices.ContainsFunc(edges, func(e index.Edge) bool { return e.Type == record.DecidedBy })
		keepsADRs := d.Habits(r.Series).Strict || slices.ContainsFunc(d.Records(), func(r *index.Record) bool { return r.Kind() == record.ADR })
		if r.Kind() == record.RFC && (meaning == record.Accepted || meaning == record.Declined) && !decided && keepsADRs {
			return New(Spec{Title: r.Title, Kind: record.ADR, Status: string(meaning), Owner: owner(), RFC: r})(d)
		}
		return nil
	}
}

// statusWord returns how a record's log writes a status that the user named.
func statusWord(d *edit.Draft, r *index.Record, status string) (string, record.Meaning, error) {
	status = strings.TrimSpace(status)
	read := d.Config().For(r.File.Path).Vocabulary.Status(status, source.Range(0, len(status)))
	habits, allowed := d.Habits(r.Series), r.Kind().Meanings()
	switch known := read.Meaning != "" && read.Word == status; {
	case known && habits.Strict && slices.Contains(allowed, read.Meaning):
		return style.CaseLike(string(read.Meaning), style.Word(d.Snapshot, r, read.Meaning)), read.Meaning, nil
	case habits.Strict:
	case known && strings.EqualFold(status, string(read.Meaning)):
		return style.Word(d.Snapshot, r, read.Meaning), read.Meaning, nil
	case !known && usedSpelling(d, r.Series, status) != "":
		return usedSpelling(d, r.Series, status), read.Meaning, nil
	case known || slices.Contains(habits.Words, strings.ToLower(status)):
		return style.CaseLike(status, style.Word(d.Snapshot, r, record.Accepted)), read.Meaning, nil
	}
	return "", "", fmt.Errorf("%q is not a status of this log; choose one of %s", status, choices(allowed))
}

// usedSpelling returns a status as the records of a series write it, if several do. It may be more than one word.
func usedSpelling(d *edit.Draft, series *index.Series, status string) string {
	users := slices.DeleteFunc(slices.Clone(d.Members(series)), func(r *index.Record) bool { return !strings.EqualFold(r.Status.Text, status) })
	if len(users) < 2 {
		return ""
	}
	return users[0].Status.Text
}

func setStatus(d *edit.Draft, r *index.Record, word string) {
	retag(d, r, word)
	style.SetStatus(d, r, word, "")
	updateIndexes(d, r)
}

// retag changes a status in a record's title, such as [PROPOSED], and has links to the heading follow.
func retag(d *edit.Draft, r *index.Record, word string) {
	for _, f := range d.Current(r).Fields {
		if f.Syntax == record.InTitle {
			old := d.Config().For(r.File.Path).Vocabulary.Status(d.Text(r.File.Path), f.Value)
			retitle(d, []string{r.File.Path}, func() { d.Replace(r.File.Path, old.Span, style.CaseLike(word, old.Word)) })
		}
	}
}

func states(d *edit.Draft, r *index.Record, relation record.RelationType, to *index.Record) bool {
	return slices.ContainsFunc(d.Stated(r), func(e index.Edge) bool { return e.Type == relation && e.To == to })
}

// answer writes the side of a relation that changes a record's status, and has the indexes follow.
func answer(d *edit.Draft, r *index.Record, relation record.RelationType, to *index.Record, partial bool) {
	relate(d, r, relation, to, partial)
	updateIndexes(d, r)
	if ending := style.Ending(relation); ending != "" && !partial {
		retag(d, r, style.Word(d.Snapshot, r, ending))
	}
}

// Relate writes whichever sides of a relation are missing.
func Relate(from *index.Record, relation record.RelationType, to *index.Record) edit.Plan {
	return func(d *edit.Draft) error {
		switch {
		case from == to || relation == record.Supersedes && slices.Contains(d.Chain(from), to):
			return fmt.Errorf("%s cannot supersede or resolve %s, because the chain would return to its start", from.Label, to.Label)
		case relation == record.Resolves && (to.Kind() != record.Question || from.Kind() == record.Question):
			return fmt.Errorf("only a decision can resolve a question, and %s is a %s and %s a %s", from.Label, from.Kind(), to.Label, to.Kind())
		}
		if !states(d, from, relation, to) {
			relate(d, from, relation, to, false)
		}
		if !states(d, to, relation.Inverse(), from) {
			answer(d, to, relation.Inverse(), from, false)
		}
		if slices.ContainsFunc(d.Stated(from), func(e index.Edge) bool { return e.To == to && e.Type == relation && e.Partial }) {
			d.Note("%s still says that it %s %s only in part; reword that", from.Label, relation, to.Label)
		}
		if ending := style.Ending(relation.Inverse()); ending != "" && d.Current(to).State() != record.Ended {
			return End(to, ending)(d)
		}
		return nil
	}
}

// Answer writes one side of a relation, and has the indexes follow.
func Answer(r *index.Record, relation record.RelationType, to *index.Record, partial bool) edit.Plan {
	return func(d *edit.Draft) error {
		relate(d, r, relation, to, partial)
		if style.Ending(relation) != "" {
			updateIndexes(d, r)
		}
		return nil
	}
}

// AnswerAll is Answer for many records at once, and a relation that is whole and changes no status.
func AnswerAll(r *index.Record, relation record.RelationType, targets []*index.Record) edit.Plan {
	return func(d *edit.Draft) error {
		for i, to := range targets {
			if i > 0 && style.Extend(d, r, relation, targets[i:]) {
				relateInIndexes(d, r, relation, targets[i:]...)
				break
			}
			relate(d, r, relation, to, false)
		}
		if len(targets) > 1 {
			d.Current(r) // fails if so many have put the file past a limit
		}
		return nil
	}
}

// End gives a record a status that ends it, and has the indexes follow.
func End(r *index.Record, meaning record.Meaning) edit.Plan {
	return func(d *edit.Draft) error {
		setStatus(d, r, style.Word(d.Snapshot, r, meaning))
		return nil
	}
}

// Reword gives every status of a record one word, and has the indexes follow.
func Reword(r *index.Record, word string) edit.Plan {
	return func(d *edit.Draft) error {
		setStatus(d, r, word)
		return nil
	}
}

// EndedBy returns the relation by which one record leaves another with a status, if there is one.
func EndedBy(status string) (record.RelationType, bool) {
	switch record.Meaning(strings.ToLower(status)) {
	case record.Superseded:
		return record.Supersedes, true
	case record.Resolved:
		return record.Resolves, true
	}
	return "", false
}
