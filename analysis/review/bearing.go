package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"declog/analysis/history"
	"declog/analysis/internal/rules"
	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/index"
	"declog/index/record"
)

// Governing is a record that is tied to some changed files.
type Governing struct {
	query.Reason
	Line int
	// Because is its closest tie to the change, such as "cited in a changed line, store/db.go:12".
	Because string
	// Shown is set for the few that a reviewer should read. The rest are folded.
	Shown bool
}

// A rank is how surely a record bears on a change.
type rank int

const (
	sameFile rank = iota // it is tied to a changed file, but not to what changed there
	namesFile
	citedNear   // within nearLines
	citedBeside // in the comment on a changed line of code
	citedIn
	claimed
)

const (
	maxShown  = 5
	nearLines = 10
)

// A bearing is the closest tie of a record to a change.
type bearing struct {
	rank    rank
	because string
	count   int  // of the ties of that rank
	inHunk  bool // it is cited where a reviewer sees it
}

// A ranker weighs records against the hunks of a change.
type ranker struct {
	then, now index.Snapshot
	pairing   *history.Pairing
	patches   map[string]*patch
	bearings  map[*index.Record]bearing
}

func (k ranker) patch(file string) *patch {
	if k.patches[file] == nil {
		k.patches[file] = newPatch(k.then, k.now, k.pairing, file)
	}
	return k.patches[file]
}

func (k ranker) note(r *index.Record, rank rank, because string) {
	b := k.bearings[r]
	if b.count == 0 || rank > b.rank {
		b.rank, b.because, b.count = rank, because, 0
	}
	if rank == b.rank {
		b.count++
	}
	b.inHunk = b.inHunk || rank == citedIn || rank == citedBeside
	k.bearings[r] = b
}

// governing returns the records that are tied to some changed files, those that bear most on the changed lines first.
func governing(then, now index.Snapshot, pairing *history.Pairing, changed []string) (all []Governing) {
	k := ranker{then, now, pairing, map[string]*patch{}, map[*index.Record]bearing{}}
	tied := slices.DeleteFunc(navigate.Ties(now, changed), func(t navigate.Tied) bool { return navigate.IsRejected(t.Record) })
	k.weighTies(tied)
	cited := k.weighCitations(changed)
	for _, t := range tied {
		delete(cited, t.Record)
	}
	// These are open or have ended, or only a removed line cited them.
	for _, r := range slices.SortedFunc(maps.Keys(cited), func(a, b *index.Record) int { return strings.Compare(navigate.Handle(a), navigate.Handle(b)) }) {
		tied = append(tied, navigate.Tied{Record: r, Ties: cited[r]})
	}
	slices.SortStableFunc(tied, func(a, b navigate.Tied) int {
		x, y := k.bearings[a.Record], k.bearings[b.Record]
		return cmp.Or(int(y.rank-x.rank), y.count-x.count)
	})
	shown := k.choose(tied)
	reader, lines := query.NewReader(now), navigate.NewLines(now)
	for _, t := range tied {
		reason := reader.Reason(t)
		all = append(all, Governing{reason, lines.Line(reason.Location), k.bearings[t.Record].because, shown[t.Record]})
	}
	return all
}

// choose picks the records to show. Those cited in a hunk have their places first, so that claims cannot crowd them out.
func (k ranker) choose(tied []navigate.Tied) map[*index.Record]bool {
	shown := map[*index.Record]bool{}
	for _, wanted := range []func(bearing) bool{func(b bearing) bool { return b.inHunk }, func(b bearing) bool { return b.rank == claimed }} {
		for _, t := range tied {
			if len(shown) < maxShown && wanted(k.bearings[t.Record]) {
				shown[t.Record] = true
			}
		}
	}
	return shown
}

func (k ranker) weighTies(tied []navigate.Tied) {
	for _, t := range tied {
		for _, tie := range t.Ties {
			// A glob such as **/*.go covers every change, so it counts only where its claim is broken.
			covers := tie.Way == navigate.ByGlob && tie.Closeness > 0
			switch {
			case covers && !k.patch(tie.Path).isCosmetic, k.breaks(tie):
				k.note(t.Record, claimed, tie.How+", which covers "+tie.Path)
			case tie.Way == navigate.ByName:
				k.note(t.Record, namesFile, tie.How)
			default:
				k.note(t.Record, sameFile, tie.How)
			}
		}
	}
}

func (k ranker) breaks(tie navigate.Tie) bool {
	return tie.Claim != nil && tie.Claim.Pattern != "" && len(rules.Breaches(*tie.Claim, k.patch(tie.Path).after.Text())) > 0
}

// weighCitations ranks the citations in and near the hunks, and returns the ties that they make.
func (k ranker) weighCitations(changed []string) map[*index.Record][]navigate.Tie {
	changed = slices.DeleteFunc(slices.Clone(changed), func(file string) bool { return !record.IsMarkdown(file) && !index.IsSource(file) })
	var patches []*patch
	for _, file := range changed {
		patches = append(patches, k.patch(file))
	}
	forgetMoves(patches...) // from one file to another
	ties := map[*index.Record][]navigate.Tie{}
	note := func(c navigate.Reference, rank rank, because string) {
		r := c.Record
		if latest := k.now.Latest(r); latest != nil {
			r, because = latest, "succeeds "+r.Label+", which is "+because
		}
		k.note(r, rank, because)
		ties[r] = append(ties[r], navigate.Tie{Path: c.Path, How: because, Closeness: 1})
	}
	for _, p := range patches {
		for _, c := range p.after.citations {
			line := p.after.Position(c.Span.Start).Line
			switch place := fmt.Sprintf("%s:%d", c.Path, line+1); {
			case p.after.changed[line]:
				note(c, citedIn, "cited in a changed line, "+place)
			case p.after.headsChange(line):
				note(c, citedBeside, "cited beside a change, "+place)
			case p.after.isNearChange(line):
				note(c, citedNear, "cited near a change, "+place)
			}
		}
	}
	for _, p := range patches {
		for _, c := range p.before.citations {
			switch line := p.before.Position(c.Span.Start).Line; {
			case p.before.changed[line]:
				note(c, citedIn, "cited in a line removed from "+c.Path)
			case p.before.headsChange(line):
				note(c, citedBeside, "cited beside a line removed from "+c.Path)
			}
		}
	}
	return ties
}
