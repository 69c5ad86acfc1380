package report

import (
	"fmt"
	"io"

	"declog/analysis/query"
	"declog/cmd/internal/term"
	"declog/index"
)

// Doubts are what declog asks about a workspace.
type Doubts []Doubt

// A Doubt is something that declog cannot tell.
type Doubt struct {
	Path     string   `json:"path"`
	Question string   `json:"question"`
	Sample   []string `json:"sample"`
	Answers  []Answer `json:"answers"`
}

// An Answer settles a doubt.
type Answer struct {
	Title  string `json:"title"`
	Config string `json:"config" jsonschema:"the whole of .declog.yaml as this answer leaves it"`
}

// NewDoubts returns the open doubts.
func NewDoubts(s index.Snapshot) Doubts {
	out := Doubts{}
	for _, d := range query.Doubts(s) {
		doubt := Doubt{d.Path, d.Question, append([]string{}, d.Sample...), []Answer{}}
		for _, answer := range d.Answers {
			doubt.Answers = append(doubt.Answers, Answer{answer.Title, answer.Config})
		}
		out = append(out, doubt)
	}
	return out
}

// Text writes each question with its answers.
func (doubts Doubts) Text(w io.Writer) {
	for _, d := range doubts {
		fmt.Fprintf(w, "  %s: %s\n", term.Plain(d.Path), term.Plain(d.Question))
		for _, answer := range d.Answers {
			fmt.Fprintln(w, "    - "+term.Plain(answer.Title))
		}
	}
}
