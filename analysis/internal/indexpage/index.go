// Package indexpage finds the tables and lists that index a series, and keeps them in step with it.
package indexpage

import (
	"math"
	"path"
	"slices"
	"strings"

	"declog/index"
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

	listings   []record.Listing
	dirs       map[string]bool // that hold the records it lists
	marked     bool
	inPassing  bool // its page is about something else
	grouped    bool // all its entries are under status headings
	ownOnly    bool // it is its own file's table of contents
	listsEnded bool // it is not just a list of what is in force
}

// An Entry is a row or an item of an index.
type Entry struct {
	*record.Entry
	Listing *record.Listing
	Record  *index.Record // nil if the record does not exist
}

// namesRecord reports whether an entry is for a record, or has the id of one.
func (e Entry) namesRecord() bool {
	if e.Record != nil || e.Link == nil {
		return true
	}
	_, hasID := record.LinkedID(e.Link)
	return hasID
}

// In returns the indexes in a file.
func In(s index.Snapshot, f *index.File) (found []Index) {
	if f.Template {
		return nil
	}
	for _, ix := range gather(s, f, f.Headings, f.Listings) {
		if ix.survey(s) {
			found = append(found, ix)
		}
	}
	return found
}

// Of returns the indexes of a series, wherever they are.
func Of(s index.Snapshot, series *index.Series) (found []Index) {
	for _, f := range s.Listers() {
		found = append(found, slices.DeleteFunc(In(s, f), func(ix Index) bool { return ix.Series != series })...)
	}
	return found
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
	hasTable := slices.ContainsFunc(listings, func(l record.Listing) bool { return len(l.Header.Cells) > 0 && len(l.Entries) > 0 })
	for i := range listings {
		// Beside a table of records, a list of bare file names only shows how they are written.
		l := &listings[i]
		isExample := hasTable && len(l.Header.Cells) == 0 && !l.Marked && l.Group.Meaning == "" && !slices.ContainsFunc(l.Entries, isLinked)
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
		if !l.Marked && l.Group.Meaning == "" && !slices.ContainsFunc(entries, Entry.namesRecord) {
			continue
		}
		isMixed := !l.Marked && 2*len(entries) < len(l.Entries) // most of it links to other pages
		for _, e := range entries {
			if e.Record != nil {
				series = e.Record.Series
			}
			if series != nil && e.InCode && f.Log != nil && f.Log != series.Log {
				continue // a bare name in one log is no entry for another
			}
			if series == nil || !isMenu && !mayIndex(f, series) && (isMixed || !declaresIndex(f, headings, l)) {
				continue
			}
			n := slices.IndexFunc(found, func(ix Index) bool { return ix.Series == series })
			if n < 0 {
				n, found = len(found), append(found, Index{File: f, Series: series, listings: listings, inPassing: !isMenu && !isNamedForDecisions(f) && (f.Log != series.Log || !isFrontPage(f.Path) && len(f.Records) == 0)})
			}
			found[n].Entries = append(found[n].Entries, e)
		}
	}
	return found
}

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
	listed := map[*index.Record]bool{}
	ix.dirs, ix.grouped, ix.ownOnly = map[string]bool{}, true, true
	for _, e := range ix.Entries {
		ix.marked, ix.grouped = ix.marked || e.Listing.Marked, ix.grouped && e.Listing.Group.Meaning != ""
		if r := e.Record; r != nil {
			listed[r], ix.dirs[path.Dir(r.File.Path)] = true, true
			ix.listsEnded = ix.listsEnded || r.State() == record.Ended || e.Cell.Len() > 0
			ix.ownOnly = ix.ownOnly && r.File == ix.File
		}
	}
	front := ix.File.Log == ix.Series.Log && (isFrontPage(ix.File.Path) || ix.ownOnly) || s.IsMenu(ix.File.Path)
	if len(listed) == 0 || !ix.marked && !front && (len(listed) < 3 || ix.isBesideIndex(s)) {
		return false
	}
	for _, r := range s.Members(ix.Series) {
		if !listed[r] && ix.Covers(r.Record, r.File.Path) {
			ix.Missing = append(ix.Missing, r)
		}
	}
	// Half will do for a table, a log's front page or a menu. A list anywhere else may be a selection.
	have, all := len(listed), len(listed)+len(ix.Missing)
	tabled := len(ix.Entries[0].Listing.Header.Cells) > 0
	return ix.marked || front && (2*have > all || tabled && 2*have == all) || 4*have >= 3*all
}

// isBesideIndex reports whether a page of the log, such as a review, lists records although the folder's front page does that.
func (ix *Index) isBesideIndex(s index.Snapshot) bool {
	if !ix.inPassing || ix.File.Log != ix.Series.Log || declaresIndex(ix.File, ix.File.Headings, ix.Entries[0].Listing) {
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

// Covers reports whether a record in a file is one that the index is meant to list.
func (ix *Index) Covers(r *record.Record, file string) bool {
	switch {
	case r.Form.HasColumns(), ix.ownOnly && file != ix.File.Path, !ix.dirs[path.Dir(file)]:
		return false
	case ix.grouped:
		return ix.groupFor(r) != nil
	}
	return ix.marked || ix.listsEnded || r.State() != record.Ended || r.Kind() == record.Rejected
}

func isFrontPage(file string) bool {
	return index.NamedAsFrontPage(file) || strings.Contains(strings.ToLower(path.Base(file)), "index")
}

// groupFor returns the listing under the status heading that suits a record, or nil.
func (ix *Index) groupFor(r *record.Record) (found *record.Listing) {
	// Beside plain tables, a status heading with no table under it only explains that status.
	plain := len(ix.Entries) > 0 && !slices.ContainsFunc(ix.Entries, func(e Entry) bool { return e.Listing.Group.Meaning != "" || len(e.Listing.Header.Cells) == 0 })
	for i := range ix.listings {
		switch l := &ix.listings[i]; {
		case plain && len(l.Header.Cells) == 0 && len(l.Entries) == 0:
		case l.Group.Meaning == "" || l.Group.State() != r.State() || !ix.takes(l, r):
		case l.Group.Meaning == r.Status.Meaning && strings.EqualFold(l.Group.Word, r.Status.Word):
			return l
		case found == nil || l.Group.Meaning == r.Status.Meaning && found.Group.Meaning != r.Status.Meaning:
			found = l
		}
	}
	return found
}

// takes reports whether a listing is for a record's kind. "Open questions" is no place for a decision that is open.
func (ix *Index) takes(l *record.Listing, r *record.Record) bool {
	if slices.ContainsFunc(ix.Entries, func(e Entry) bool { return e.Listing == l }) {
		return true
	}
	asks := strings.Contains(strings.ToLower(l.Group.Text), "question")
	if len(l.Entries) > 0 {
		id := l.Entries[0].ID
		if link := l.Entries[0].Link; link != nil {
			id, _ = record.LinkedID(link)
		}
		kind := record.KindOf(id.Prefix)
		if asks = kind == record.Question; kind == record.Rejected {
			return r.Kind() == kind
		}
	} else if !asks && !ix.namesRecords(l.Group) {
		return false
	}
	return asks == (r.Kind() == record.Question)
}

// namesRecords reports whether a heading is about records, as "Accepted" and "Rejected ADRs" are and "Recommended tools" is not.
func (ix *Index) namesRecords(heading record.Status) bool {
	_, rest, _ := strings.Cut(heading.Text, heading.Word)
	rest = strings.ToLower(rest[:strings.IndexAny(rest+"(", "(/,&")])
	words := record.Words(rest)
	return len(words) == 0 || index.NamedForDecisions(rest) || slices.ContainsFunc(words, func(word string) bool {
		nouns := []string{strings.ToLower(ix.Series.Prefix), "record", "option", "alternative", "or", "and"}
		return slices.Contains(nouns, strings.TrimSuffix(word, "s"))
	})
}

// Says returns the status that an entry gives, in a cell or by the heading it is under.
func (e Entry) Says() record.Status {
	if e.Status.Meaning != "" {
		return e.Status
	}
	return e.Listing.Group
}

// Disagrees reports whether an entry gives another status than a record's.
func (e Entry) Disagrees(r *record.Record, strict bool) bool {
	switch says := e.Says(); {
	case says.Meaning == "" || r.Status.Meaning == "", isHalfOf(says, r.Status):
		return false
	case e.Status.Meaning == "" && r.State() == record.Open && (strings.EqualFold(says.Word, "active") || strings.EqualFold(says.Word, "current")): // being worked on
		return false
	case e.Status.Meaning != "" && (strict || says.State() == record.Ended && r.State() == record.Ended):
		return says.Meaning != r.Status.Meaning
	default:
		return says.State() != r.State() && says.Meaning != r.Status.Meaning
	}
}

// isHalfOf reports whether a status is the second word of another, as "provisional" is of "accepted-provisional".
func isHalfOf(says, status record.Status) bool {
	rest, ok := strings.CutPrefix(status.Text, status.Word)
	return ok && strings.EqualFold(strings.Trim(rest, " -_,()"), says.Word)
}

// CanPlace reports whether the index has a place for a record as it now stands.
func (ix *Index) CanPlace(e Entry) bool {
	return ix.File.Unreadable == "" && (e.Status.Meaning != "" || ix.hasPlace(e.Record.Record))
}

// hasPlace reports whether there is a heading for a record's status or, for one in force, a listing that names none.
func (ix *Index) hasPlace(r *record.Record) bool {
	return ix.groupFor(r) != nil || r.State() == record.InForce && slices.ContainsFunc(ix.Entries, func(e Entry) bool { return e.Listing.Group.Meaning == "" })
}

// LacksHeading reports whether the index would list a record, if it had a heading for its status.
func (ix *Index) LacksHeading(r *record.Record, file string) bool {
	flat := *ix
	flat.grouped, flat.listsEnded = false, true
	return ix.grouped && ix.groupFor(r) == nil && flat.Covers(r, file)
}
