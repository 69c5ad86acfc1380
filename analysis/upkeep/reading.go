package upkeep

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// A Restatement says how much of a document the tree, the configuration and the code already say.
type Restatement struct {
	Percent    int      `json:"percent"`
	Restated   int      `json:"restated"`
	Statements int      `json:"statements"`
	Sources    []string `json:"sources"` // the most restated first
	Quotes     []Quote  `json:"quotes"`

	files     int      // the sources whose content it restates, not just their names
	unsourced []string // the lines of the other statements
}

// Facts are the passages that nothing else could give back.
type Facts struct {
	Count  int     `json:"count"`
	Quotes []Quote `json:"quotes"`
}

func phrases(list string) func() prose.Phrases {
	return sync.OnceValue(func() prose.Phrases { return prose.Compile(list) })
}

var factKinds = []struct {
	name    string
	phrases func() prose.Phrases
}{
	{"decision", phrases("we ~ chose|decided|picked|rejected|agreed|settled|opted|prefer|tried|dropped|abandoned, was|were ~ chosen|rejected|decided|agreed, " +
		"in favour|favor of, on purpose, deliberately|intentionally, by design, trade off, tradeoff, instead of, rather than")},
	{"reason", phrases("because|rationale|workaround|therefore|hence, so that|we, due to, to avoid|prevent|protect, the reason, is why, since it|we|they, since the|this ~ is|are|has|have|cannot|can't|need, " +
		"for ~ reason, or else")},
	{"constraint", phrases("must|never|mustn't|shall|forbidden|prohibited, do|should not, don't|shouldn't, always use|run|keep|call, not allowed|permitted|safe, " +
		"has|have to, make sure, beware|gotcha|caveat|pitfall, only ~ may, at most|least <number>")},
	{"outside fact", phrases("vendor|supplier|regulator|regulation|lawyer|auditor|outage|incident|postmortem, third party, our contract|customer|provider, legal team|requirement, " +
		"upstream ~ bug|issue|limit, rate limit|limited ~ <number>, owned|maintained by, ask|contact the ~ team, as of <number>, in production")},
}

var (
	regenerates = phrases("regenerate|regenerated with|by|using|via|run ~ <code>, regenerate this|it, <code> to regenerate, " +
		"this file|page|document|list|table ~ generated|rebuilt|refreshed ~ <code>")
	rechecks = phrases("update|check|review|verify|refresh|revisit this file|page|document|doc|list|table ~ when|whenever|after|if, update this when|whenever, " +
		"recheck ~ when|whenever|after|if, re check|verify ~ when|whenever|after|if, keep this ~ in sync")
	introduces = phrases("this file|page|document|section ~ list|describe|show|give|explain|cover, the following, as follows, here is|are, below")
	emptied    = phrases("intentionally|deliberately|purposely ~ empty|blank|emptied, empty|blank|emptied ~ intentionally|deliberately, empty|blank|emptied ~ on purpose")
)

// owned finds the facts. A generated page owns none: its generator does.
func owned(p *page, statements []statement) Facts {
	facts := Facts{Quotes: []Quote{}}
	if _, generated := prose.Generated(p.doc); generated {
		return facts
	}
	// Each statement is struck out once it has counted.
	statements = slices.DeleteFunc(slices.Clone(statements), func(st statement) bool {
		r := p.RecordAt(st.span.Start)
		return r != nil && r.Summary.Covers(st.span)
	})
	add := func(span source.Span, kind string) {
		if facts.Count++; len(facts.Quotes) < maxQuotes {
			facts.Quotes = append(facts.Quotes, p.quote(span, kind, ""))
		}
	}
	for _, r := range p.Records {
		add(cmp.Or(r.Summary, r.Heading), "decision")
	}
	for _, comment := range p.doc.Comments {
		if !strings.Contains(comment.In(p.doc.Text), "declog-ignore") {
			statements = append(statements, statement{span: comment, words: prose.Split(comment.In(p.doc.Text))})
		}
	}
	for _, kind := range factKinds {
		statements = slices.DeleteFunc(statements, func(st statement) bool {
			// "Do not edit; regenerate it with make docs" is about the document, not a fact in it.
			aboutUpkeep := kind.name == "constraint" && (regenerates().In(st.words) || rechecks().In(st.words) || forbidsEdits().In(st.words))
			if st.copied || aboutUpkeep || !kind.phrases().In(st.words) {
				return false
			}
			add(st.span, kind.name)
			return true
		})
	}
	slices.SortStableFunc(facts.Quotes, func(a, b Quote) int { return a.Line - b.Line })
	return facts
}

var forbidsEdits = phrases("not|don't edit ~ hand|manually")

// wordsPerStatement makes a long sentence count for as much as the short lines that would fill it.
const wordsPerStatement = 15

func restated(p *page, statements []statement) Restatement {
	r := Restatement{Quotes: []Quote{}}
	uses, opened := map[string]int{}, map[string]bool{}
	weight := 0
	for _, st := range statements {
		if st.frames {
			continue
		}
		if r.Statements++; st.source == "" {
			r.unsourced = append(r.unsourced, strconv.Itoa(p.line(st.span)))
			weight += 1 + len(st.words)/wordsPerStatement
			continue
		}
		if uses[st.source]++; st.kind != fromTree {
			opened[st.source] = true
		}
		if r.Restated++; len(r.Quotes) < maxQuotes {
			r.Quotes = append(r.Quotes, p.quote(st.span, st.kind, st.source))
		}
	}
	r.Percent, r.files = 100*r.Restated/max(r.Restated+weight, 1), len(opened)
	r.Sources = append([]string{}, slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], strings.Compare(a, b)) })...)
	r.Sources = r.Sources[:min(len(r.Sources), 2*maxQuotes)]
	return r
}

// The files that can be read at a glance, and in one sitting.
const fewFiles, manyFiles = 2, 6

// cost is that of deriving a document again.
func cost(d Document) Reading {
	switch r := d.Restates; {
	case d.Owns.Count > 0:
		return Reading{High, "no reading of the code gives back its " + prose.Count(d.Owns.Count, "fact")}
	case r.Percent < 50:
		return Reading{Unknown, "no source was found for most of it"}
	case r.files == 0:
		return Reading{Low, "list the tree"}
	case r.files <= fewFiles:
		return Reading{Low, "read " + prose.Count(r.files, "file")}
	case r.files < manyFiles:
		return Reading{Medium, "read " + prose.Count(r.files, "file")}
	default:
		return Reading{High, "read " + prose.Count(r.files, "file")}
	}
}

// some names the first few of a list.
func some(names []string) string {
	const most = 3
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and others"
	}
	return strings.Join(names, ", ")
}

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

var seed = maphash.MakeSeed()

// copiedPercent is how much of a document another must have for it to be a copy.
const copiedPercent = 80

// copies notes the documents that have nearly all of a page's sentences.
func (a *Auditor) copies(p *page) []string {
	if a.holders == nil {
		a.holders, a.lengths = map[uint64][]string{}, map[string]int{}
		for _, f := range a.snapshot.Files() {
			if f.Source || outOfScope(f) != nil {
				continue
			}
			if doc, err := a.snapshot.Document(f); err == nil {
				prints := fingerprints(prose.Sentences(doc))
				a.lengths[f.Path] = len(prints)
				for _, print := range prints {
					a.holders[print] = append(a.holders[print], f.Path)
				}
			}
		}
	}
	own, shared := fingerprints(p.sentences), map[string]int{}
	for _, print := range own {
		// What every document says, such as a template's wording, shows no copy.
		if holders := a.holders[print]; len(holders) <= maxHolders {
			for _, other := range holders {
				shared[other]++
			}
		}
	}
	maps.DeleteFunc(shared, func(other string, n int) bool {
		// A page of one sentence is no copy of every longer page that has it.
		return other == p.Path || 100*n < copiedPercent*len(own) || n == 1 && a.lengths[other] > 1
	})
	if len(shared) == 0 {
		return []string{}
	}
	return []string{fmt.Sprintf("it may be a copy: nearly all its sentences are also in %s", some(slices.Sorted(maps.Keys(shared))))}
}

const maxHolders = 50

func fingerprints(sentences []prose.Sentence) (prints []uint64) {
	for _, s := range sentences {
		if !s.Title {
			prints = append(prints, maphash.String(seed, s.Words.Key()))
		}
	}
	slices.Sort(prints)
	return slices.Compact(prints)
}
