// Package github files findings, and other candidates, as GitHub issues through the gh command.
package github

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"declog/index/source"
)

// A Candidate is an issue that may be filed. All of it is plain text.
type Candidate struct {
	// ID tells the candidate from others whatever its title. It may be empty.
	ID         string   `json:"id"`
	Title      string   `json:"title"`
	Context    string   `json:"context"`
	Strength   string   `json:"strength"`
	Files      []string `json:"files"` // from the root, each with an optional :LINE
	Present    string   `json:"present"`
	Wanted     string   `json:"wanted"`
	Acceptance []string `json:"acceptance"`
	Labels     []string `json:"labels"` // besides those of the batch
}

// How strongly declog recommends a candidate.
const (
	strong      = "Strong"
	worthALook  = "Worth exploring"
	speculative = "Speculative"
)

// Decode reads a JSON array of candidates.
func Decode(text string) (candidates []Candidate, err error) {
	if text = strings.TrimSpace(strings.TrimPrefix(text, source.BOM)); !strings.HasPrefix(text, "[") {
		return nil, errors.New(`want a JSON array of candidates, such as [{"title": "…"}]`)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&candidates); err != nil {
		return nil, fmt.Errorf("%w; a candidate has the strings id, title, context, strength, present and wanted, and the lists files, acceptance and labels", err)
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil, errors.New("there is more after the array of candidates")
	}
	return candidates, nil
}
