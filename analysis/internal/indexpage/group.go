package indexpage

import (
	"slices"
	"strings"

	"declog/index"
	"declog/index/record"
)

// groupFor returns the listing under the status heading that suits a record, or nil.
func (ix *Index) groupFor(r *record.Record) (found *record.Listing) {
	for i := range ix.listings {
		switch l := &ix.listings[i]; {
		case ix.plain && !l.IsTable() && len(l.Entries) == 0: // the heading only explains that status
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
	if ix.filled[l] {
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

// CanPlace reports whether the index has a place for a record as it now stands.
func (ix *Index) CanPlace(e Entry) bool {
	return ix.File.Unreadable == "" && (e.Status.Meaning != "" || ix.hasPlace(e.Record.Record))
}

// hasPlace reports whether there is a heading for a record's status or, for one in force, a listing that names none.
func (ix *Index) hasPlace(r *record.Record) bool {
	return ix.groupFor(r) != nil || r.State() == record.InForce && ix.ungrouped
}

// LacksHeading reports whether the index would list a record, if it had a heading for its status.
func (ix *Index) LacksHeading(r *record.Record, file string) bool {
	flat := *ix
	flat.ungrouped, flat.listsEnded = true, true
	return !ix.ungrouped && ix.groupFor(r) == nil && flat.Covers(r, file)
}
