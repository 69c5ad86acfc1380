package upkeep

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/analysis/internal/prose"
	"declog/index/record"
)

// History is what version control knows. The zero value knows nothing.
type History struct {
	Commits     []Commit // newest first
	Uncommitted []string
	// TextBefore returns a file as it was before a commit.
	TextBefore func(commit, file string) string
}

// A Commit is a commit, and git's status letter for each path that it touched.
type Commit struct {
	Hash    string
	Message string
	Files   map[string]byte
}

func (c Commit) String() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return fmt.Sprintf("%s (%s)", c.Hash, subject)
}

// last returns the place in Commits of a file's latest change, or -1.
func (h History) last(file string) int {
	return slices.IndexFunc(h.Commits, func(c Commit) bool { return c.Files[file] != 0 })
}

// manyCommits is how many changes to its sources make it likely that a document is behind.
const manyCommits = 3

// drift counts the commits that changed a document's sources after the document last changed.
func (h History) drift(file string, statements []statement) Reading {
	contents, names := map[string]bool{}, map[string]bool{}
	for _, st := range statements {
		for _, named := range st.names {
			contents[named] = true
		}
		if st.kind == fromTree {
			names[st.source], names[path.Dir(st.source)] = true, true
		} else if st.source != "" {
			contents[st.source] = true
		}
	}
	last := h.last(file)
	switch {
	case slices.Contains(h.Uncommitted, file):
		return Reading{Unknown, "it has uncommitted changes"}
	case last < 0:
		return Reading{Unknown, "no history of it is at hand"}
	}
	var changed []string
	commits := 0
	for _, c := range h.Commits[:last] {
		before := len(changed)
		for touched, status := range c.Files {
			// A listing falls behind only when a name comes or goes.
			if contents[touched] || status != 'M' && names[path.Dir(touched)] && !record.IsMarkdown(touched) {
				changed = append(changed, touched)
			}
		}
		commits += min(len(changed)-before, 1)
	}
	if commits == 0 && !slices.ContainsFunc(statements, func(st statement) bool { return st.source != "" || st.located }) {
		return Reading{Unknown, "no source was found to compare it with"}
	} else if commits == 0 {
		return Reading{Low, "no source changed after it did, in " + h.Commits[last].Hash}
	}
	slices.Sort(changed)
	reading := Reading{Medium, fmt.Sprintf("%s touched %s after it last changed, in %s", prose.Count(commits, "commit"), some(slices.Compact(changed)), h.Commits[last].Hash)}
	if commits >= manyCommits {
		reading.Level = High
	}
	return reading
}

// createdOnPurpose returns the commit that added a file, if that commit names it or did little else.
func (h History) createdOnPurpose(file string) (Commit, bool) {
	i := slices.IndexFunc(h.Commits, func(c Commit) bool { return c.Files[file] == 'A' })
	if i < 0 {
		return Commit{}, false
	}
	c := h.Commits[i]
	onlyDocuments := len(c.Files) <= 3
	for other := range c.Files {
		onlyDocuments = onlyDocuments && record.IsMarkdown(other)
	}
	spaced := strings.NewReplacer("-", " ", "_", " ")
	return c, onlyDocuments || hasWhole(spaced.Replace(strings.ToLower(c.Message)), spaced.Replace(stemOf(file)))
}
