package refactor

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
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
		// A successor that was rejected ends nothing, but "Superseded by D-6" must not become "Accepted by D-6".
		named := slices.IndexFunc(d.Stated(r), func(e index.Edge) bool {
			return e.Type == record.SupersededBy && !e.Partial && r.Status.Meaning == record.Superseded
		})
		if len(successors) == 0 && named >= 0 && meaning != record.Superseded {
			successors = []*index.Record{d.Stated(r)[named].To}
		}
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
				waited := r.State() == record.Open && slices.Contains(acting, edge.Type) && !slices.ContainsFunc(r.Relations, record.Relation.Disputed)
				if ends || waited {
					linkOf(d, edge).reversed().State(d)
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
	read := d.Config().For(r.File.Path).Vocabulary.StatusOf(status)
	habits, allowed := d.Habits(r.Series), r.Kind().Meanings()
	switch known := read.Meaning != "" && read.Word == status; {
	case known && habits.Strict && slices.Contains(allowed, read.Meaning):
		return shape.CaseLike(string(read.Meaning), style.Word(d.Snapshot, r, read.Meaning)), read.Meaning, nil
	case habits.Strict:
	case known && strings.EqualFold(status, string(read.Meaning)):
		return style.Word(d.Snapshot, r, read.Meaning), read.Meaning, nil
	case !known && usedSpelling(d, r.Series, status) != "":
		return usedSpelling(d, r.Series, status), read.Meaning, nil
	case known || slices.Contains(habits.Words, strings.ToLower(status)):
		return shape.CaseLike(status, style.Word(d.Snapshot, r, record.Accepted)), read.Meaning, nil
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
	updateIndexes(d, r, d.Current(r))
}

// retag changes a status in a record's title, such as [PROPOSED], and has links to the heading follow.
func retag(d *edit.Draft, r *index.Record, word string) {
	now := d.InFull(r)
	i := slices.IndexFunc(now.Fields, func(f record.Field) bool { return f.Syntax == record.InTitle })
	if i < 0 {
		return
	}
	old := d.Config().For(r.File.Path).Vocabulary.Status(now.Doc.Text, now.Fields[i].Value)
	step := func() { now.Edit(source.Edit{Span: old.Span, New: shape.CaseLike(word, old.Word)}) }
	if file := r.File.Path; len(r.File.Links)+len(d.Linkers(file))+len(d.Linkers(path.Dir(file)))+len(d.Changed()) > 0 {
		retitle(d, []string{file}, step)
	} else { // no link can lead there, so the file's anchors need no reading
		step()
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

// folderFor returns the folder beside a record's own that suits a status best, or "" if none has its state.
func folderFor(d *edit.Draft, r *index.Record, word string) (best string) {
	vocabulary, parent := d.Config().For(r.File.Path).Vocabulary, path.Dir(path.Dir(r.Form.Place(r.File.Path)))
	wanted, bestFit := vocabulary.StatusOf(word), 0
	for _, name := range d.List(parent) {
		dir := path.Join(parent, name)
		status, ok := vocabulary.FolderStatus(dir)
		if !ok || name[len(name)-1] != '/' {
			continue
		}
		// An ended record is not filed under another ending: withdrawn is not superseded.
		fits := []bool{status.State() == wanted.State() && wanted.State() != record.Ended, status.Meaning == wanted.Meaning, strings.EqualFold(status.Word, word)}
		if fit := len(slices.DeleteFunc(fits, func(holds bool) bool { return !holds })); fit > bestFit {
			best, bestFit = dir, fit
		}
	}
	return best
}

// firstFolder returns the folder for a new record.
func (w writer) firstFolder() string {
	like, words := w.shape.Recent[0], []string{string(record.Proposed), string(record.Accepted)}
	if len(w.spec.changes())+len(w.spec.Resolves) > 0 {
		slices.Reverse(words)
	}
	for _, word := range append([]string{w.spec.Status}, words...) {
		if dir := folderFor(w.d, like, word); dir != "" {
			return dir
		}
	}
	return w.series.Dir
}

// refile moves a record to the folder of its new status. It must be the last step of a plan.
func refile(d *edit.Draft, r *index.Record, word string) error {
	place, vocabulary := r.Form.Place(r.File.Path), d.Config().For(r.File.Path).Vocabulary
	filedAs, _ := vocabulary.FolderStatus(path.Dir(place))
	switch dir := folderFor(d, r, word); {
	case dir == "" && filedAs.State() == record.Ended && d.Current(r).Status.Span.Len() == 0:
		d.Fail("%s counts as %s while it is in %s, and no folder is named for %s; move it first", r.Label, r.Status.Word, path.Dir(place), word)
	case dir == "":
		d.Note("%s stays in %s, since no folder is named for %s", r.Label, path.Dir(place), word)
	case dir != path.Dir(place):
		filed := *d.Current(r)
		filed.Status, _ = vocabulary.FolderStatus(dir)
		updateIndexes(d, r, &filed)
		return moveAll(d, map[string]string{place: path.Join(dir, path.Base(place))})
	}
	return nil
}
