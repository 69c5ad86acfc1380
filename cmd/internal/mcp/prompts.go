package mcp

import (
	"context"
	_ "embed"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

var (
	//go:embed prompts/review_log.txt
	reviewLog string
	//go:embed prompts/judge_leaks.txt
	judgeLeaks string
	//go:embed prompts/judge_docs.txt
	judgeDocs string
	//go:embed prompts/review_architecture.txt
	reviewArchitecture string
)

func (s *server) addPrompts() {
	s.addPrompt("review_log", "Review the decision log, and spot-check what it claims of the code", reviewLog)
	s.addPrompt("judge_leaks", "Judge which passages are business rules that belong in the wiki", judgeLeaks)
	s.addPrompt("judge_docs", "Judge which documents earn their upkeep", judgeDocs)
	s.addPrompt("review_architecture", "Find modules worth deepening, in the light of the records", reviewArchitecture)
}

func (s *server) addPrompt(name, description, procedure string) {
	prompt := &sdk.Prompt{Name: name, Description: description, Arguments: []*sdk.PromptArgument{{Name: "path", Description: "a file or folder to keep to"}}}
	s.AddPrompt(prompt, func(_ context.Context, request *sdk.GetPromptRequest) (*sdk.GetPromptResult, error) {
		text := procedure
		if path := request.Params.Arguments["path"]; path != "" {
			text += fmt.Sprintf("\nKeep to %q, and pass it to each tool that takes a path.\n", path)
		}
		return &sdk.GetPromptResult{Description: description, Messages: []*sdk.PromptMessage{{Role: "user", Content: &sdk.TextContent{Text: text}}}}, nil
	})
}
