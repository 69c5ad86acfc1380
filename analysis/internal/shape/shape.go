// Package shape learns what the records of a series have in common. Writers fill in a [Shape], and learn nothing themselves.
//
// A Shape has the series' habits, words and examples of each field and relation. Its [Layout] has the [Part]s
// of a new record, and the [Pattern]s of its name and title.
package shape

import (
	"cmp"
	"slices"
	"sync"

	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// A Shape is how a series is written. It is learned in one pass over its peers: its own records, newest
// first, and then the rest of its log.
type Shape struct {
	// Habits are the share of it that the index counts as files change, so that a check reads no other file.
	index.Habits
	Series   *index.Series
	Form     record.Form
	Language record.Language
	// Recent are the newest few records of that form, which give the layout.
	Recent []*index.Record
	// Layout reads those records and the template, the first time that it is called.
	Layout func() *Layout

	s         index.Snapshot
	words     map[record.Meaning]string
	caseModel string // a status to take the letter case from
	dated     *index.Record
	writers   []*index.Record // the first to write each field in each way
	edges     []index.Edge    // likewise for relations
	places    map[record.RelationType][]Places
}

// recentRecords is how many records show a series' present ways.
const recentRecords = 5

// Of returns the shape of a series.
func Of(s index.Snapshot, series *index.Series) *Shape { return At(s, series, series.Dir) }

// At is Of for a series that has its own ways in one of its files or folders.
func At(s index.Snapshot, series *index.Series, place string) *Shape {
	type key struct {
		*index.Series
		place string
	}
	return index.Memo(s, key{series, place}, func() *Shape {
		sh := &Shape{Habits: s.Habits(series), Series: series, Form: record.Section, s: s.Lasting(), places: map[record.RelationType][]Places{}}
		if KeepsFiles(series.Kind()) {
			sh.Form = record.WholeFile
		}
		sh.learn(place)
		sh.Layout = sync.OnceValue(sh.learnLayout)
		return sh
	})
}

// KeepsFiles reports whether records of a kind are usually a file each.
func KeepsFiles(kind record.Kind) bool { return kind == record.ADR || kind == record.RFC }

// peers returns the records that a series learns from, with those in a place first.
func peers(s index.Snapshot, series *index.Series, place string) []*index.Record {
	members := slices.Clone(s.Members(series))
	if len(members) > 0 && members[len(members)-1].IsNamed() { // names have no order
		slices.SortStableFunc(members, func(a, b *index.Record) int {
			return cmp.Or(dayOf(a.Record).Compare(dayOf(b.Record)), a.Span.Start-b.Span.Start)
		})
	}
	var near, far []*index.Record
	for _, r := range slices.Backward(members) {
		if r.File.Path == place || source.Dir(r.Form.Place(r.File.Path)) == place {
			near = append(near, r)
		} else {
			far = append(far, r)
		}
	}
	for _, other := range series.Log.Series {
		if other != series {
			n := len(far)
			far = append(far, s.Members(other)...)
			slices.Reverse(far[n:])
		}
	}
	return slices.DeleteFunc(append(near, far...), func(r *index.Record) bool { return r.File.Unreadable != "" })
}

func (sh *Shape) learn(place string) {
	type fieldWay struct {
		form   record.Form
		key    record.Key
		syntax record.Syntax
		named  bool
	}
	type edgeWay struct {
		relation       record.RelationType
		place          Places
		partial, opens bool
	}
	filled, related := map[fieldWay]bool{}, map[edgeWay]bool{}
	var statuses []record.Status
	for _, r := range peers(sh.s, sh.Series, place) {
		// One such as D-5b is no model for the next.
		isModel := r.Series == sh.Series && r.Evidence != record.Empty && (!r.IsNamed() || r.ID.Number == 0 || r.Form.OwnsFile())
		if isModel && len(sh.Recent) < recentRecords && (sh.Recent == nil || isLike(r.Form, sh.Recent[0].Form)) {
			sh.Recent = append(sh.Recent, r)
			sh.Form = sh.Recent[0].Form
		}
		for _, f := range r.Fields {
			way := fieldWay{r.Form, f.Key, f.Syntax, f.Name.Len() > 0}
			if done, seen := filled[way]; !seen || !done && !record.IsVacant(f.Text) {
				sh.writers, filled[way] = append(sh.writers, r), f.Syntax != record.InHeader || !record.IsVacant(f.Text)
			}
		}
		for _, e := range sh.s.Stated(r) {
			if way := (edgeWay{e.Type, PlaceOf(r.Record, e.Relation), e.Partial, OpensStatus(e)}); !related[way] && way.place != 0 {
				sh.edges, related[way] = append(sh.edges, e), true
			}
		}
		sh.countPlaces(r)
		if sh.dated == nil && r.Date.Found() {
			sh.dated = r
		}
		// A tag in a title is in capitals for show.
		if f := r.Field(record.StatusKey); r.Status.Word != "" && !r.Status.Placeholder && (f == nil || f.Syntax != record.InTitle) {
			statuses = append(statuses, r.Status)
		}
	}
	sh.learnWords(statuses)
}

// isLike reports whether records of two forms are written alike, as those in a file and in a folder are.
func isLike(a, b record.Form) bool { return a == b || a.OwnsFile() && b.OwnsFile() }

// commonest returns the value that occurs most, or of several the first, and how often it does.
func commonest[T comparable](values []T) (best T, uses int) {
	counts := map[T]int{}
	for _, value := range values {
		counts[value]++
	}
	for _, value := range values {
		if counts[value] > uses {
			best, uses = value, counts[value]
		}
	}
	return best, uses
}
