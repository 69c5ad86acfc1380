package refactor

import (
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/record"
)

// This file serves the logs that file their records by status, in folders such as accepted/ and withdrawn/.

func folderStatus(d *edit.Draft, r *index.Record) record.Status {
	status, _ := d.Config().For(r.File.Path).Vocabulary.FolderStatus(path.Dir(r.Form.Place(r.File.Path)))
	return status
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
	place := r.Form.Place(r.File.Path)
	switch dir := folderFor(d, r, word); {
	case dir == "" && folderStatus(d, r).State() == record.Ended && d.Current(r).Status.Span.Len() == 0:
		d.Fail("%s counts as %s while it is in %s, and no folder is named for %s; move it first", r.Label, r.Status.Word, path.Dir(place), word)
	case dir == "":
		d.Note("%s stays in %s, since no folder is named for %s", r.Label, path.Dir(place), word)
	case dir != path.Dir(place):
		return Move(place, path.Join(dir, path.Base(place)))(d)
	}
	return nil
}
