package index

import (
	"path"
	"slices"
	"strings"

	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Numbered returns the records of a series that have an id's number. More than one is a duplicate.
func (s Snapshot) Numbered(series *Series, id record.ID) []*Record {
	s.note(aboutNumber, id.Stem, "", id.Number)
	found := series.byID[numberOf(id)]
	s.spend(len(found) / 8)
	return found
}

// Rivals returns the other records of its series that share a number with a record,
// by name or by an adr: or rfc: field.
func (s Snapshot) Rivals(r *Record) (rivals []*Record) {
	if r.ID.Stem != "" || isMonth(r.ID.Number) { // such namesakes are told apart by their paths
		return nil
	}
	ids := []record.ID{r.ID}
	if n, ok := r.FieldNumber(); ok {
		ids = append(ids, record.ID{Number: n})
	}
	for _, id := range ids {
		for _, holders := range [...][]*Record{s.Numbered(r.Series, id), r.Series.byField[numberOf(id)]} {
			for _, other := range holders {
				if len(rivals) == maxRivals {
					return rivals
				}
				spelledOut := r.Kind() == record.Question && r.Form.HasColumns() != other.Form.HasColumns() // a register's row, and its page
				if other != r && !spelledOut && !slices.Contains(rivals, other) {
					rivals = append(rivals, other)
				}
			}
		}
	}
	return rivals
}

const maxRivals = 10

// Lookup returns the records that an id may mean in a file: those of the nearest series that
// has it. home is the nearest series with that prefix, or nil if the prefix is no id there.
func (s Snapshot) Lookup(from *File, id record.ID) (found []*Record, home *Series) {
	candidates := s.state.logs.byPrefix[id.Prefix]
	if from.Log != nil && len(candidates) > len(from.Log.Series) { // its own log is nearer than any other
		own := slices.DeleteFunc(slices.Clone(from.Log.Series), func(series *Series) bool { return !slices.Contains(series.names(), id.Prefix) })
		if found, home = s.nearest(from, id, own); found != nil {
			return found, home
		}
	}
	return s.nearest(from, id, candidates)
}

func (s Snapshot) nearest(from *File, id record.ID, candidates []*Series) (found []*Record, home *Series) {
	// A number cannot be meant for a series of names.
	if isNamed := func(series *Series) bool { return !s.Habits(series).numbered }; id.Stem == "" && slices.ContainsFunc(candidates, isNamed) {
		candidates = slices.DeleteFunc(slices.Clone(candidates), isNamed)
	}
	if len(candidates) == 1 {
		found = s.Numbered(candidates[0], id)
		if found != nil || from.Log == nil || from.Log == candidates[0].Log {
			return found, candidates[0]
		}
		return nil, nil
	}
	best, nearest := -1, -1
	for _, series := range candidates {
		rank := nearness(from, series, id.Prefix)
		if rank > nearest {
			home, nearest = series, rank
		}
	}
	inOwnLog := home != nil && home.Log == from.Log
	for _, series := range candidates {
		// A package's log may cite the repository's, but not another package's.
		if inOwnLog && series.Log != from.Log && depth(series.Log.Path) >= depth(from.Log.Path) {
			continue
		}
		switch records, rank := s.Numbered(series, id), nearness(from, series, id.Prefix); {
		case len(records) == 0 || rank < best:
		case rank > best:
			found, best = records, rank
		default:
			found = slices.Concat(found, records)
		}
	}
	if found == nil && from.Log != nil && !inOwnLog {
		return nil, nil
	}
	return found, home
}

func depth(file string) int {
	if file == "." {
		return 0
	}
	return 1 + strings.Count(file, "/")
}

// nearness ranks a series as the meaning of a prefix in a file.
func nearness(from *File, series *Series, prefix string) int {
	// Each weight outweighs all those below it. A folder that is not shared costs 1.
	const (
		ownSeries    = 1 << 21
		ownLog       = 1 << 20
		sharedFolder = 1 << 10
		exactPrefix  = 1 << 8
	)
	rank := sharedFolder / 2 // so that no rank is negative
	for dir := series.Dir; dir != "."; dir = path.Dir(dir) {
		if source.Holds(dir, from.Path) {
			rank += sharedFolder
		} else {
			rank--
		}
	}
	if series.Prefix == prefix {
		rank += exactPrefix
	}
	if series.Log == from.Log {
		rank += ownLog
	}
	if len(from.Records) > 0 && from.Records[0].Series == series {
		rank += ownSeries
	}
	return rank
}

// Target returns the record that a link leads to, or into, or nil.
func (s Snapshot) Target(link *markdown.Link) *Record {
	file := s.Follow(link)
	f := s.File(file)
	if f == nil {
		if _, isDir := s.Stat(file); isDir {
			f = s.Page(file)
		}
	}
	if f == nil {
		return nil
	}
	s.note(aboutAnchor, f.Path, "", 0)
	if whole := f.Whole(); whole != nil || link.Fragment == "" {
		return whole
	}
	if offset, ok := s.Anchor(f, s.Fragment(link)); ok {
		if r := f.RecordAt(offset); r != nil && r.Span.Has(offset) {
			return r
		}
	}
	return nil
}

// Resolve returns the records that a relation of a record may mean. expected is set when
// its text is meant as a record, so that finding none is a fault.
func (s Snapshot) Resolve(from *Record, relation record.Relation) (found []*Record, expected bool) {
	ref := relation.Target
	if ref.Link != nil {
		return s.resolveLink(from, ref.Link), false // a dead link is the link rules' to report
	}
	if ref.ID.Stem != "" && ref.URL == "" && from.IsNamed() && relation.Type != record.Resolves { // it may as well name a product, so finding none is no fault
		if found = s.Numbered(from.Series, ref.ID); len(found) > 0 || !record.IsMarkdown(ref.Written) {
			return found, false
		}
	}
	if ref.ID.Stem != "" && relation.Type == record.Resolves && ref.URL == "" && !record.IsMarkdown(ref.Written) { // a question that has only a name
		found, _ = s.Lookup(from.File, record.ID{Prefix: record.Question.Prefix(), Stem: ref.ID.Stem})
		return found, false
	}
	if ref.Stem != "" {
		s.note(aboutStem, strings.ToLower(ref.Stem), "", 0)
		found = s.state.byRecord.stems[strings.ToLower(ref.Stem)]
		if relation.Type == record.FromRFC || relation.Type == record.DecidedBy { // an RFC and its ADR often share a name
			found = prefer(found, func(r *Record) bool { return (r.Kind() == record.RFC) == (relation.Type == record.FromRFC) })
		}
		found = prefer(found, func(r *Record) bool { return r.Series == from.Series })
		if ref.URL != "" {
			file, _ := markdown.Resolve(".", ref.URL)
			return slices.DeleteFunc(slices.Clone(found), func(r *Record) bool {
				return !strings.HasSuffix(file, "/"+r.File.Path) && path.Base(path.Dir(file)) != path.Base(path.Dir(r.File.Path))
			}), false
		}
		// A stem names one file: the same number under another name is not it.
		if len(found) > 0 || ref.ID.Stem != "" || from.Form.OwnsFile() {
			return found, true
		}
	}
	if !ref.HasID {
		return nil, false
	}
	id := ref.ID
	switch {
	case id.Prefix != "":
	case relation.Type == record.FromRFC:
		id.Prefix = "RFC"
	case relation.Type == record.DecidedBy:
		id.Prefix = "ADR"
	case relation.Type == record.Resolves:
		id.Prefix = "Q"
	case relation.Type == record.ResolvedBy:
		id.Prefix = "D"
	default:
		return s.Numbered(from.Series, id), true
	}
	found, home := s.Lookup(from.File, id)
	return found, home != nil || s.state.logs.byPrefix[id.Prefix] != nil || isTriad(id.Prefix) && isTriad(from.ID.Prefix) ||
		s.Habits(from.Series).Strict && record.IsUsualPrefix(id.Prefix)
}

// prefer returns the records that are wanted, or all of them if none is.
func prefer(records []*Record, wanted func(*Record) bool) []*Record {
	if kept := slices.DeleteFunc(slices.Clone(records), func(r *Record) bool { return !wanted(r) }); len(kept) > 0 {
		return kept
	}
	return records
}

// isTriad reports whether a prefix is D, Q or R, of which a log that has one may name the others.
func isTriad(prefix string) bool { return prefix == "D" || prefix == "Q" || prefix == "R" }

// resolveLink follows a link, or the id that it spells if it is dead or leads to a file of several records.
// A link whose text or whose other words point elsewhere means no record until it is mended.
func (s Snapshot) resolveLink(from *Record, link *markdown.Link) []*Record {
	if r := s.Target(link); r != nil {
		if s.mislabels(link, r) {
			return nil
		}
		return []*Record{r}
	}
	id, ok := record.LinkedID(link)
	file := s.Follow(link)
	page := s.Page(file)
	if page != nil && len(page.Records) > 0 && !ok {
		id, ok = record.ParseID(link.Label())
	}
	if exists, _ := s.Stat(file); !ok || exists && (page == nil || page.Log == nil) {
		return nil
	}
	if _, inFolder := s.Stat(path.Dir(file)); !inFolder && s.LogAt(file) == nil {
		return nil // it may be another project's, as in a submodule
	}
	var found []*Record
	if id.Prefix == "" {
		found = s.Numbered(s.seriesAt(file, from.Series), id)
	} else {
		found, _ = s.Lookup(from.File, id)
	}
	return slices.DeleteFunc(slices.Clone(found), func(r *Record) bool { return !s.LinkLikeness(r, link).Certain() || s.mislabels(link, r) })
}

// mislabels reports whether the whole text of a link to a record is the id of another in its series.
func (s Snapshot) mislabels(link *markdown.Link, r *Record) bool {
	id, ok := record.ParseID(link.Label())
	return ok && !id.SameNumber(r.ID) && id.Prefix == r.ID.Prefix && len(s.Numbered(r.Series, id)) > 0
}

// seriesAt returns the series that a file with a bare number would join: near, unless the file's
// folder is another's.
func (s Snapshot) seriesAt(file string, near *Series) *Series {
	log := s.LogAt(file)
	if log == nil {
		return near
	}
	found, kind := near, record.KindOf(record.PrefixFromPath(file))
	for _, series := range log.Series {
		if !source.Holds(series.Dir, file) {
			continue
		}
		if !source.Holds(found.Dir, file) || len(series.Dir) > len(found.Dir) || series.Dir == found.Dir && series.Kind() == kind {
			found = series
		}
	}
	return found
}

// isMonth reports whether a number is a year and a month, as in "202005-query-logging.md".
func isMonth(n int) bool { return 2010 <= n/100 && n/100 < 2040 && 1 <= n%100 && n%100 <= 12 }

// Mentioned returns the records that a bare mention cites, as Lookup does. One that is in doubt cites none.
func (s Snapshot) Mentioned(from *File, m record.Mention) (found []*Record, home *Series) {
	found, home, doubt := s.Citation(from, m)
	if doubt != record.NoDoubt {
		return nil, nil
	}
	return found, home
}

// Citation returns the records that have a mention's id, and any doubt that it cites them. It is
// the one answer to which ids are citations, for references, rules and renumbering alike.
func (s Snapshot) Citation(from *File, m record.Mention) (found []*Record, home *Series, doubt record.Doubt) {
	found, home = s.Lookup(from, m.ID)
	switch {
	case home == nil || m.Loose && !s.Habits(home).Terse:
		return nil, nil, m.Doubt
	case m.Under != "" && !s.isFolderNear(from, m.Under):
		return found, home, record.OtherProject
	case m.Doubt != record.NoDoubt || from.Log != nil || len(found) == 0:
	case !from.Source && record.IsTestData(from.Path):
		return found, home, record.InTestData
	case sharedFolders(from, home) > sharedFolders(from, found[0].Series): // as in a package that has a log of its own
		return found, home, record.OtherLog
	}
	return found, home, m.Doubt
}

func sharedFolders(from *File, series *Series) (n int) {
	for dir := series.Dir; dir != "."; dir = path.Dir(dir) {
		if source.Holds(dir, from.Path) {
			n++
		}
	}
	return n
}

// isFolderNear reports whether a folder beside a file, or in a folder above it, has a name.
func (s Snapshot) isFolderNear(from *File, name string) bool {
	for dir := path.Dir(from.Path); ; dir = path.Dir(dir) {
		if _, isDir := s.Stat(path.Join(dir, name)); isDir || dir == "." {
			return isDir
		}
	}
}
