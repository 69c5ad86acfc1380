package history

import (
	"cmp"
	"path"
	"slices"

	"declog/index"
)

// Detail says how a record changed, or is "" where the type says it all. Passages are left to the caller.
func (c Change) Detail() string {
	switch {
	case c.Type == Added || c.Type == Removed:
		return c.Record.Status
	case c.Type == Rewritten || c.Type == Edited:
		return ""
	case c.Type == Retitled:
		return "was “" + c.From + "”"
	case c.Type == Moved && path.Dir(c.From) == path.Dir(c.To):
		return path.Base(c.From) + " → " + path.Base(c.To)
	case c.Type == Status || c.From != "" && c.To != "":
		return cmp.Or(c.From, "none") + " → " + cmp.Or(c.To, "none")
	case c.To == "":
		return "no longer " + c.From
	}
	return "now " + c.To
}

// Distinct returns the passages of a rewrite, without those that repeat an earlier one's replacement.
func (c Change) Distinct() (passages []Passage) {
	seen := map[[2]string]bool{}
	for _, p := range c.Passages {
		if words := [2]string{p.Removed, p.Added}; !seen[words] {
			passages, seen[words] = append(passages, p), true
		}
	}
	return passages
}

// A Bulk is many changes that a reader takes in as one, such as a move of the whole log.
type Bulk struct {
	Type    Type
	Detail  string
	Changes []Change
}

// minBulk is the fewest changes of a type that are worth folding.
var minBulk = map[Type]int{Edited: 4, Moved: 4, Claim: 10}

// Fold parts changes into those to show one by one, and the slight ones that came in bulk.
func Fold(changes []Change) (single []Change, bulks []Bulk) {
	type kind struct {
		Type
		detail string
	}
	kindOf := func(c Change) kind {
		if from, to := path.Dir(c.From), path.Dir(c.To); c.Type == Moved && from != to {
			return kind{Moved, from + " → " + to}
		}
		if c.Type == Claim && c.From == "" {
			return kind{Claim, "new claims"}
		}
		return kind{Type: c.Type}
	}
	counts := map[kind]int{}
	for _, c := range changes {
		if c.Type == Edited || c.Type == Moved || c.Type == Claim && c.From == "" {
			counts[kindOf(c)]++
		}
	}
	for _, c := range changes {
		k := kindOf(c)
		if counts[k] == 0 || counts[k] < minBulk[c.Type] {
			single = append(single, c)
			continue
		}
		i := slices.IndexFunc(bulks, func(b Bulk) bool { return k == kind{b.Type, b.Detail} })
		if i < 0 {
			i, bulks = len(bulks), append(bulks, Bulk{Type: k.Type, Detail: k.detail})
		}
		bulks[i].Changes = append(bulks[i].Changes, c)
	}
	return single, bulks
}

// A Commit is the changes that one commit made.
type Commit struct {
	index.Revision
	Changes []Change
}

// ByCommit groups events, in their order.
func ByCommit(events []Event) (commits []Commit) {
	for _, e := range events {
		if len(commits) == 0 || commits[len(commits)-1].ID != e.Commit.ID {
			commits = append(commits, Commit{Revision: e.Commit})
		}
		last := &commits[len(commits)-1]
		last.Changes = append(last.Changes, e.Change)
	}
	return commits
}
