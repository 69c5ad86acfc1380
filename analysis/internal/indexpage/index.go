// Package indexpage finds the tables and lists that index a series, and keeps them in step with it.
package indexpage

import (
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"declog/index"
	"declog/index/config"
	"declog/index/markdown"
	"declog/index/record"
)

// An Index is the entries of one file that list one series.
type Index struct {
	File    *index.File
	Series  *index.Series
	Entries []Entry
	// Missing are the records that it should list and does not.
	Missing []*index.Record
	// Sure is set on what is configured, has a marker, is on the log's own front page, or is a site's menu.
	// Any other only may be an index: it could as well be a selection.
	Sure bool

	listings   []record.Listing
	entriesOf  map[*index.Record][]Entry
	known      *sync.Map                // see remember
	filled     map[*record.Listing]bool // the listings that have its entries
	dirs       map[string]bool          // that hold the records it lists
	plain      bool                     // all its entries are in tables, and under no status heading
	ungrouped  bool                     // some are under no status heading
	marked     bool
	ownOnly    bool // it is its own file's table of contents
	listsEnded bool // it is not just a list of what is in force
}

// In returns the indexes in a file.
func In(s index.Snapshot, f *index.File) (found []Index) {
	if f.Template || slices.Contains(s.Config().NotIndexes, config.Path(f.Path)) {
		return nil
	}
	for _, ix := range gather(s, f, f.Headings, f.Listings) {
		if ix.survey(s) {
			found = append(found, ix)
		}
	}
	return found
}

// Of returns the indexes of a series, wherever they are. It is for plans: what it reads is not recorded.
func Of(s index.Snapshot, series *index.Series) []Index {
	return index.Memo(s, (*Index)(nil), func() map[*index.Series][]Index {
		all := map[*index.Series][]Index{}
		for _, f := range s.Listers() {
			for _, ix := range In(s, f) {
				all[ix.Series] = append(all[ix.Series], ix)
			}
		}
		return all
	})[series]
}

// gather sorts the entries of listings by series.
func gather(s index.Snapshot, f *index.File, headings []markdown.Heading, listings []record.Listing) (found []Index) {
	if len(listings) == 0 {
		return nil
	}
	isMenu := s.IsMenu(f.Path)
	longest, rows := 0, map[record.ID]bool{}
	for _, r := range f.Records {
		if r.Form.HasColumns() {
			rows[r.ID] = true
		}
	}
	for _, listing := range listings {
		longest = max(longest, len(listing.Entries))
	}
	isLinked := func(e record.Entry) bool { return e.Link != nil && !e.InCode }
	hasTable := slices.ContainsFunc(listings, func(l record.Listing) bool { return l.IsTable() && len(l.Entries) > 0 })
	for i := range listings {
		// Beside a table of records, a list of bare file names only shows how they are written.
		l := &listings[i]
		isExample := hasTable && !l.IsTable() && !l.Marked && l.Group.Meaning == "" && !slices.ContainsFunc(l.Entries, isLinked)
		if !isMenu && (isExample || isNoIndex(f, l, rows, longest)) {
			continue
		}
		var series *index.Series
		var entries []Entry
		for j := range listings[i].Entries {
			e := Entry{Entry: &listings[i].Entries[j], Listing: &listings[i]}
			var home *index.Series
			var stands bool
			if e.Record, home, stands = resolve(s, f, e.Entry); stands {
				entries = append(entries, e)
			}
			if series == nil {
				series = home
			}
		}
		// A list with no record in it, such as one of templates, is a part of an index only if it says so.
		// A front page's only table may have just a sample row so far.
		isBlank := len(listings) == 1 && l.IsTable() && series != nil && isFrontOf(f, series.Log)
		if !l.Marked && l.Group.Meaning == "" && !isBlank && !slices.ContainsFunc(entries, Entry.namesRecord) {
			continue
		}
		declared := sync.OnceValue(func() bool { return declaresIndex(f, headings, l) })
		isMixed := !l.Marked && 2*len(entries) < len(l.Entries) // most of it links to other pages
		for _, e := range entries {
			if e.Record != nil {
				series = e.Record.Series
			}
			if series != nil && e.InCode && f.Log != nil && f.Log != series.Log {
				continue // a bare name in one log is no entry for another
			}
			if series == nil || !isMenu && !mayIndex(f, series) && (isMixed || !declared()) {
				continue
			}
			n := slices.IndexFunc(found, func(ix Index) bool { return ix.Series == series })
			if n < 0 {
				n, found = len(found), append(found, Index{
					File: f, Series: series, listings: listings, plain: true,
					entriesOf: map[*index.Record][]Entry{}, known: new(sync.Map), filled: map[*record.Listing]bool{},
				})
			}
			found[n].add(e)
		}
	}
	return found
}

func (ix *Index) add(e Entry) {
	l := e.Listing
	ix.Entries, ix.filled[l] = append(ix.Entries, e), true
	ix.entriesOf[e.Record] = append(ix.entriesOf[e.Record], e)
	ix.marked = ix.marked || l.Marked
	ix.ungrouped = ix.ungrouped || l.Group.Meaning == ""
	ix.plain = ix.plain && l.Group.Meaning == "" && l.IsTable()
}

// Lists reports whether the index has an entry for a record.
func (ix *Index) Lists(r *index.Record) bool { return ix.entriesOf[r] != nil }

// mayIndex reports whether a file is one in which any list of a series can be its index.
func mayIndex(f *index.File, series *index.Series) bool {
	return f.Log == series.Log && (len(f.Records) > 0 || isFrontPage(f.Path) || !f.IsChangelog())
}

// declaresIndex reports whether a listing is marked as an index, or is on a page or under a heading that is named
// for decisions. A rollout plan or a changelog may well link to most records, and means something else by it.
func declaresIndex(f *index.File, headings []markdown.Heading, l *record.Listing) bool {
	if l.Marked || f.IsChangelog() {
		return l.Marked
	}
	if isNamedForDecisions(f) {
		return true
	}
	level := math.MaxInt
	for _, h := range slices.Backward(headings) {
		if h.Span.Start < l.Heading.End && h.Level < level {
			if level = h.Level; index.NamedForDecisions(h.Text) {
				return true
			}
		}
	}
	return false
}

func isNamedForDecisions(f *index.File) bool {
	return index.NamedForDecisions(path.Base(f.Path)) || isFrontPage(f.Path) && index.NamedForDecisions(path.Base(path.Dir(f.Path)))
}

// isNoIndex reports whether a listing is no part of an index: a table whose rows are the records
// themselves, or a pointer or two in a long document that has its index elsewhere.
func isNoIndex(f *index.File, l *record.Listing, rows map[record.ID]bool, longest int) bool {
	if len(l.Entries) == 0 || l.Marked || l.Group.Meaning != "" {
		return false
	}
	definesRow := l.Entries[0].Link == nil && rows[l.Entries[0].ID]
	return definesRow || len(l.Entries) < 3 && longest >= 3 && !isFrontPage(f.Path)
}

// resolve returns the record that an entry stands for, if it stands for one, existing or not.
func resolve(s index.Snapshot, f *index.File, e *record.Entry) (r *index.Record, home *index.Series, stands bool) {
	id := e.ID
	if e.Link != nil {
		if r := s.Target(e.Link); r != nil {
			return r, r.Series, true
		}
		_, namesRecord := record.FragmentID(e.Link.Fragment)
		if exists, _ := s.Stat(s.Follow(e.Link)); exists && !namesRecord || !exists && s.OutsideCheckout(s.Follow(e.Link)) {
			return nil, nil, false
		}
		if id, _ = record.LinkedID(e.Link); id.Prefix == "" {
			if log := s.LogAt(s.Follow(e.Link)); log != nil && len(log.Series) > 0 {
				id.Prefix = log.Series[0].Prefix
			}
		}
	}
	found, home := s.Lookup(f, id)
	if len(found) > 0 {
		return found[0], found[0].Series, true
	}
	return nil, home, home != nil && (e.Link == nil || !s.Lead(e.Link).Unknown)
}

// survey finds what is missing, and reports whether the entries are enough of the series to be its index.
func (ix *Index) survey(s index.Snapshot) bool {
	listed, newest := map[*index.Record]bool{}, 0
	isConfigured := slices.Contains(s.Config().Indexes, config.Path(ix.File.Path))
	ix.dirs, ix.ownOnly = map[string]bool{}, len(ix.File.Records) > 0
	for _, e := range ix.Entries {
		if r := e.Record; r != nil {
			listed[r], ix.dirs[folderOf(r.Record, r.File.Path)], newest = true, true, max(newest, r.ID.Number)
			ix.listsEnded = ix.listsEnded || r.State() == record.Ended || e.Cell.Len() > 0
			ix.ownOnly = ix.ownOnly && r.File == ix.File
		}
	}
	onFront := isFrontOf(ix.File, ix.Series.Log)
	front := onFront || ix.ownOnly || s.IsMenu(ix.File.Path)
	isRegister := onFront && !ix.ownOnly && ix.Entries[0].opensRow()
	if len(listed) == 0 && !isRegister || !ix.marked && !isConfigured && !front && (len(listed) < 3 || ix.isBesideIndex(s)) {
		return false
	}
	for _, r := range s.Members(ix.Series) {
		if !listed[r] && ix.Covers(r.Record, r.File.Path) {
			ix.Missing = append(ix.Missing, r)
		}
	}
	have, all := len(listed), len(listed)+len(ix.Missing)
	half := 2*have > all || 2*have == all && ix.Entries[0].Listing.IsTable()
	// A table that stops at 4 of 10 has fallen behind. One of 9 and 10 alone may be meant to show the latest.
	behind := isRegister && (len(ix.Missing) == 0 || ix.Missing[0].ID.Number > newest)
	ix.Sure = ix.marked || isConfigured || front && half || behind
	return ix.Sure || isRegister || 4*have >= 3*all
}

// Covers reports whether a record in a file is one that the index is meant to list.
func (ix *Index) Covers(r *record.Record, file string) bool {
	switch {
	case !r.Form.HasAddress(), ix.ownOnly && file != ix.File.Path, len(ix.dirs) > 0 && !ix.dirs[folderOf(r, file)]:
		return false
	case !ix.ungrouped:
		return ix.groupFor(r) != nil
	}
	return ix.marked || ix.listsEnded || len(ix.dirs) == 0 || r.State() != record.Ended || r.Kind() == record.Rejected
}

// folderOf returns the folder that holds a record, or the record's own folder.
func folderOf(r *record.Record, file string) string { return path.Dir(r.Form.Place(file)) }

// isBesideIndex reports whether a page of the log, such as a review, lists records although the folder's front page does that.
func (ix *Index) isBesideIndex(s index.Snapshot) bool {
	if ix.File.Log != ix.Series.Log || len(ix.File.Records) > 0 || declaresIndex(ix.File, ix.File.Headings, ix.Entries[0].Listing) {
		return false
	}
	dir := path.Dir(ix.File.Path)
	return slices.ContainsFunc(s.List(dir), func(name string) bool {
		if !isFrontPage(name) {
			return false
		}
		s.Watch(path.Join(dir, name))
		front := s.File(path.Join(dir, name))
		return front != nil && len(front.Listings) > 0
	})
}

func isFrontOf(f *index.File, log *index.Log) bool {
	return isFrontPage(f.Path) && (f.Log == log || path.Dir(f.Path) == log.Path)
}

func isFrontPage(file string) bool {
	return index.NamedAsFrontPage(file) || strings.Contains(strings.ToLower(path.Base(file)), "index")
}
