package analysis

import (
	"slices"

	"declog/analysis/edit"
	"declog/analysis/query"
	"declog/analysis/refactor"
)

// NewRecord is refactor.New, with a note for each old record that is close to the new one.
func NewRecord(spec refactor.Spec, searcher *query.Searcher) edit.Plan {
	return func(d *edit.Draft) error {
		if err := refactor.New(spec)(d); err != nil {
			return err
		}
		for _, old := range searcher.Close(d.Snapshot, spec.Title, slices.Concat(spec.Supersedes, spec.Amends, spec.Resolves)...) {
			d.Note("%s", old)
		}
		return nil
	}
}
