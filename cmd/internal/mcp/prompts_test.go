package mcp

import (
	"strings"
	"testing"

	"declog/cmd/internal/ticket"
)

func TestArchitecturePromptWritesWhatIssuesReads(t *testing.T) {
	example := reviewArchitecture[strings.Index(reviewArchitecture, "[{") : strings.Index(reviewArchitecture, "}]")+2]
	candidates, err := ticket.Decode(example)
	if err != nil || len(candidates) != 1 || candidates[0].Title != "Deepen <module>: <outcome>" {
		t.Errorf("got %+v, %v", candidates, err)
	}
}
