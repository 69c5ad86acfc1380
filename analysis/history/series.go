package history

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"declog/index"
	"declog/index/record"
)

// counterparts maps each series of one commit to the same series in another: the one in the
// same place or, if it has moved, the one that has its records.
func counterparts(from, to index.Snapshot) map[*index.Series]*index.Series {
	pairs, unpaired := map[*index.Series]*index.Series{}, allSeries(to)
	for _, alike := range []func(a, b *index.Series) bool{
		func(a, b *index.Series) bool { return a.Dir == b.Dir && a.Prefix == b.Prefix },
		func(a, b *index.Series) bool {
			return slices.ContainsFunc(from.Members(a), func(r *index.Record) bool { return holds(to.Numbered(b, r.ID), r) })
		},
	} {
		for _, a := range allSeries(from) {
			if pairs[a] != nil {
				continue
			}
			if i := slices.IndexFunc(unpaired, func(b *index.Series) bool { return alike(a, b) }); i >= 0 {
				pairs[a] = unpaired[i]
				unpaired = slices.Delete(unpaired, i, i+1)
			}
		}
	}
	return pairs
}

func allSeries(s index.Snapshot) (all []*index.Series) {
	for _, log := range s.Logs() {
		all = append(all, log.Series...)
	}
	return all
}

// holds reports whether one of the records that have r's number is r, in another commit.
func holds(records []*index.Record, r *index.Record) bool {
	return slices.ContainsFunc(records, func(other *index.Record) bool { return same(r, other) })
}

// same reports whether two records with one number have one title, or one file name that is more than the number.
func same(a, b *index.Record) bool {
	return title(a) == title(b) || wordedName(a) != "" && wordedName(a) == wordedName(b)
}

// wordedName returns the name of a record's own file or folder, if that is more than a number.
func wordedName(r *index.Record) string {
	name := record.Stem(path.Base(r.Form.Place(r.File.Path)))
	if !r.Form.OwnsFile() || !strings.ContainsFunc(name[strings.IndexAny(name, "0123456789")+1:], unicode.IsLetter) {
		return ""
	}
	return name
}

func title(r *index.Record) string {
	return strings.ToLower(strings.Join(strings.Fields(r.Title), " "))
}

// NewlyNumbered returns today's records whose number was free then.
func (p *Pairing) NewlyNumbered() []*index.Record {
	then, now := p.then, p.now
	earlier := counterparts(now, then)
	return slices.DeleteFunc(now.Records(), func(r *index.Record) bool {
		return earlier[r.Series] != nil && len(then.Numbered(earlier[r.Series], r.ID)) > 0
	})
}
