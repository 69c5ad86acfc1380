package query

import (
	"declog/analysis/edit"
	"declog/analysis/internal/doubt"
	"declog/index"
)

// A Doubt is something that declog cannot tell about a workspace.
type Doubt struct {
	Path, Question string
	Sample         []string
	Answers        []Choice
}

// A Choice is an answer to a doubt.
type Choice struct {
	Title  string
	Config string // the whole of .declog.yaml as it leaves it
	Plan   edit.Plan
}

// CountDoubts returns how many doubts some files raise.
func CountDoubts(s index.Snapshot, selects func(file string) bool) int {
	return doubt.Count(s, s.Select(selects))
}

// Doubts returns the open doubts, by path.
func Doubts(s index.Snapshot) (found []Doubt) {
	for _, d := range doubt.All(s, s.Files()) {
		out := Doubt{Path: d.Path, Question: d.Question, Sample: d.Sample}
		for _, answer := range d.Answers {
			if text, err := answer.Config(s); err == nil {
				out.Answers = append(out.Answers, Choice{answer.Title, text, answer.Plan})
			}
		}
		found = append(found, out)
	}
	return found
}
