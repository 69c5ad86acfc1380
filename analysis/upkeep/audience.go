package upkeep

import (
	"path"
	"slices"
	"strings"

	"declog/index"
	"declog/index/record"
)

// An Audience is who reads a document.
type Audience string

// The audiences. A document is for people unless something shows otherwise.
const (
	Agent Audience = "agent"
	Human Audience = "human"
	Both  Audience = "both"
)

var (
	agentNames   = []string{"agents", "agent", "claude", "claude.local", "gemini", "skill", "copilot-instructions"}
	agentFolders = []string{".claude", ".cursor", ".codex", ".agents", ".gemini", ".windsurf", ".clinerules", ".github/instructions", ".github/prompts", ".github/agents"}
	// People look for these by name, so they need no link to be read.
	entryNames = []string{"readme", "index", "contributing", "security", "install"}
)

func stemOf(file string) string { return strings.ToLower(record.Stem(path.Base(file))) }

func isForAgents(file string) bool {
	return slices.Contains(agentNames, stemOf(file)) || slices.ContainsFunc(agentFolders, func(dir string) bool { return strings.Contains("/"+file, "/"+dir+"/") })
}

// audience goes by a file's name, and by who else is sent to it.
func (a *Auditor) audience(f *index.File) Audience {
	if isForAgents(f.Path) {
		if slices.ContainsFunc(a.linkers(f.Path), func(from string) bool { return !isForAgents(from) }) {
			return Both
		}
		return Agent
	}
	if slices.ContainsFunc(a.linkers(f.Path), isForAgents) {
		return Both
	}
	// Instructions for agents often name a file without linking to it.
	for _, name := range []string{"AGENTS.md", "CLAUDE.md"} {
		text, _ := a.snapshot.Text(name)
		if slices.Contains(tokens(text, "./-"), f.Path) {
			return Both
		}
	}
	return Human
}

// linkers returns the other files that link to a file.
func (a *Auditor) linkers(file string) (from []string) {
	for _, f := range a.snapshot.Linkers(file) {
		if f.Path != file {
			from = append(from, f.Path)
		}
	}
	return from
}
