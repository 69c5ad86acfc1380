package mcp

import (
	"strings"
	"testing"

	"declog/cmd/internal/github"
)

func TestArchitecturePromptWritesWhatIssuesReads(t *testing.T) {
	example := reviewArchitecture[strings.Index(reviewArchitecture, "[{") : strings.Index(reviewArchitecture, "}]")+2]
	candidates, err := github.Decode(example)
	if err != nil || len(candidates) != 1 || candidates[0].Title != "Deepen <module>: <outcome>" {
		t.Errorf("got %+v, %v", candidates, err)
	}
}
