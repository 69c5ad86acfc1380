package export

import (
	"slices"
	"strings"

	"declog/index"
	"declog/index/markdown"
)

// WithoutDrafts returns the records that may be published, and the files of the rest, which have
// "draft: true" in their front matter. A status of Draft is a stage of a proposal, and hides nothing.
func WithoutDrafts(s index.Snapshot, records []*index.Record) (kept []*index.Record, drafts []string, err error) {
	isDraft := map[*index.File]bool{}
	for _, r := range records {
		if _, known := isDraft[r.File]; !known {
			text, err := s.Text(r.File.Path)
			if err != nil {
				return nil, nil, err
			}
			if isDraft[r.File] = saysDraft(text); isDraft[r.File] {
				drafts = append(drafts, r.File.Path)
			}
		}
		if !isDraft[r.File] {
			kept = append(kept, r)
		}
	}
	return kept, drafts, nil
}

func saysDraft(text string) bool {
	return slices.ContainsFunc(markdown.ParseHeader(text).Entries, func(e markdown.Entry) bool {
		value := strings.ToLower(markdown.Scalar(e.Value.In(text)))
		return strings.EqualFold(e.Key.In(text), "draft") && (value == "true" || value == "yes")
	})
}

// Withheld counts the records that some records are related to, and that are not among them.
func Withheld(s index.Snapshot, records []*index.Record) int {
	others := map[*index.Record]bool{}
	for _, r := range records {
		for _, edge := range s.Edges(r) {
			others[edge.To] = true
		}
	}
	for _, r := range records {
		delete(others, r)
	}
	return len(others)
}

// anonymous returns what an export calls a record that it does not have. The label of one
// without a number is its file's name, which is as good as its title.
func anonymous(r *index.Record) string {
	if r.ID.Stem != "" {
		return "another record"
	}
	return r.Label
}
