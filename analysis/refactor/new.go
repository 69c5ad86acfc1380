package refactor

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/record"
)

// A Spec describes a record to write. Only Title is needed.
type Spec struct {
	Title  string
	Kind   record.Kind
	Log    string // a log, or a folder or file in one
	Status string
	Owner  string

	Supersedes, Resolves []*index.Record
	RFC                  *index.Record // the one that the record closes
	Amends               []*index.Record
	// Part limits what it supersedes, or else what it resolves, or else what it amends, as "the retry clause" does.
	Part   string
	inPart bool // even if Part names none

	Sections []Section
}

// changes returns the records that the new one supersedes or amends.
func (s Spec) changes() []*index.Record { return slices.Concat(s.Supersedes, s.Amends) }

// links returns the relations of the new record.
func (s Spec) links(r *index.Record) (links []Link) {
	add := func(relation record.RelationType, others ...*index.Record) {
		limited := links == nil && (s.Part != "" || s.inPart)
		for i, other := range others {
			if other != nil && !slices.Contains(others[:i], other) {
				links = append(links, Link{r, other, relation, limited, s.Part})
			}
		}
	}
	add(record.Supersedes, s.Supersedes...)
	add(record.Resolves, s.Resolves...)
	add(record.Amends, s.Amends...)
	add(record.FromRFC, s.RFC)
	return links
}

// New writes a record with the next number, in the shape of its log, with both sides of its relations.
func New(spec Spec) edit.Plan {
	return func(d *edit.Draft) error {
		if spec.Title = strings.Join(strings.Fields(spec.Title), " "); spec.Title == "" {
			return errors.New("a record needs a title")
		}
		spec.Owner = strings.Join(strings.Fields(spec.Owner), " ")
		if spec.Kind != "" && !slices.Contains(record.Kinds, spec.Kind) {
			return fmt.Errorf("%q is not a kind of record; choose one of %s", spec.Kind, choices(record.Kinds))
		}
		for _, old := range spec.Supersedes {
			if err := standsToday(d, old, "supersede"); err != nil {
				return err
			}
		}
		for _, old := range spec.Amends {
			if old.Kind() == record.Question || slices.Contains(spec.Supersedes, old) {
				return fmt.Errorf("%s cannot be amended: a question is resolved, and what is superseded needs no amendment", old.Label)
			}
			if err := standsToday(d, old, "amend"); err != nil {
				return err
			}
		}
		if spec.Part != "" && len(spec.changes())+len(spec.Resolves) == 0 {
			return errors.New("a part must be a part of some record; name the one that it supersedes, resolves or amends")
		}
		for _, q := range spec.Resolves {
			if q.Kind() != record.Question {
				return fmt.Errorf("%s is not a question, so it cannot be resolved; supersede it instead", q.Label)
			}
		}
		series, err := chooseSeries(d, spec)
		if err != nil {
			return err
		}
		w := writer{d: d, spec: spec, series: series, recent: recent(d, series, spec)}
		r := w.write()
		if slices.ContainsFunc(d.Current(r).Fields, func(f record.Field) bool { return f.Syntax == record.InTitle }) {
			return fmt.Errorf("%q would be read as giving a status; word the title otherwise, and use --status", spec.Title)
		}
		if err := w.fill(r); err != nil {
			return err
		}
		if r.Form.OwnsFile() {
			w.fillPlaceholders(r)
		}
		if err := w.writeText(r); err != nil {
			return err
		}
		w.relate(r)
		updateIndexes(d, r)
		d.Focus(r.File.Path, d.Current(r).Heading.Start)
		return nil
	}
}

// NewSuccessor drafts the record that supersedes another or, for a question, the decision that answers it.
// Its title is the draft's Answer, or else is made from the old one.
func NewSuccessor(old *index.Record, owner func() string) edit.Plan {
	return func(d *edit.Draft) error {
		spec := Spec{Title: cmp.Or(d.Answer, "Replace: "+old.Title), Owner: owner(), Supersedes: []*index.Record{old}}
		if old.Kind() == record.Question {
			spec = Spec{Title: cmp.Or(d.Answer, "Answer: "+old.Title), Owner: owner(), Resolves: spec.Supersedes}
		}
		return New(spec)(d)
	}
}

// choices lists what a user may pick from, for a message.
func choices[T ~string](values []T) string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return strings.Join(names, ", ")
}

// A writer writes one new record.
type writer struct {
	d      *edit.Draft
	spec   Spec
	series *index.Series
	recent []*index.Record // newest first
}

func (w writer) write() *index.Record {
	whole := keepsFiles(w.series.Kind())
	if len(w.recent) > 0 {
		whole = w.recent[0].Form.OwnsFile()
	}
	if whole {
		return w.writeFile()
	}
	return w.writeSection()
}

// keepsFiles reports whether records of a kind are usually a file each.
func keepsFiles(kind record.Kind) bool { return kind == record.ADR || kind == record.RFC }

// adopt returns the record that was just written at an offset, as the index will see it.
func (w writer) adopt(file string, offset int) *index.Record {
	_, page := w.d.Parse(file)
	for i := range page.Records {
		r := &page.Records[i]
		if r.Form.OwnsFile() {
			r = r.Identified(file, w.series.Prefix, len(w.recent) > 0 && w.recent[0].IsNamed())
		}
		if r.Form.OwnsFile() || r.Span.Start == offset {
			r.Title = w.spec.Title
			return &index.Record{Record: r, File: &index.File{Path: file, Log: w.series.Log}, Series: w.series}
		}
	}
	w.d.Fail("a record written to %s would not be read as one; give it another title or place", file)
	return nil
}

// fill gives the new record its status, date and owner.
func (w writer) fill(r *index.Record) error {
	d, required := w.d, w.d.Habits(w.series).Usual
	wanted := func(key record.Key) bool { return d.Current(r).Field(key) != nil || slices.Contains(required, key) }
	status := w.spec.Status
	switch kind := w.series.Kind(); {
	case status != "":
	case r.Filed:
		if d.Current(r).Field(record.StatusKey) != nil {
			status = folderStatus(d, r).Word
		}
	case kind == record.Question:
		status = string(record.Unanswered)
	case kind == record.RFC:
		status = string(record.Draft)
	case !wanted(record.StatusKey):
	case kind == record.Rejected:
		status = string(record.Declined)
	case r.Form.OwnsFile() && len(w.spec.changes())+len(w.spec.Resolves) == 0:
		status = string(record.Proposed)
	default:
		status = string(record.Accepted)
	}
	if wanted(record.DateKey) {
		style.SetField(d, r, record.DateKey, style.Date(d, w.series, d.Today))
	}
	if status != "" && style.Writable(r, record.StatusKey) {
		word, meaning, err := statusWord(d, r, status)
		if err != nil {
			return err
		}
		if meaning == record.Superseded {
			return errors.New("a new record cannot start as superseded")
		}
		style.SetField(d, r, record.StatusKey, word)
	}
	if wanted(record.OwnerKey) && w.spec.Owner != "" {
		style.SetField(d, r, record.OwnerKey, w.spec.Owner)
	} else if slices.Contains(required, record.OwnerKey) {
		d.Note("%s has no owner yet; write one in", r.Label)
	}
	return nil
}

func (w writer) relate(r *index.Record) {
	d := w.d
	for _, l := range w.spec.links(r) {
		relation, other := l.Type, l.To
		switch {
		case !style.CanRelate(r, relation):
			d.Note("the table has no column in which %s could say that it %s %s", r.Label, relation, other.Label)
		case l.InPart:
			style.RelateInPart(d, r, relation, other, l.Part)
		default:
			style.Relate(d, r, relation, other, false)
		}
		switch state := d.Current(r).State(); {
		case relation != record.FromRFC && state == record.Open:
			d.Note("%s stays as it is until %s is accepted: declog status %[2]s accepted", other.Label, r.Label)
		case relation != record.FromRFC && state == record.Ended && r.Kind() != record.Rejected:
		case !style.CanRelate(other, relation.Inverse()) && other.File.Unreadable == "":
			column := "status column"
			if relation == record.Amends {
				column = "column"
			}
			d.Note("the table has no %s in which %s could name %s", column, other.Label, r.Label)
		case l.InPart || relation == record.Amends:
			l.answer(d)
		default:
			answer(d, other, relation.Inverse(), r, false)
			if now := d.Current(other); now.Status.Partial {
				setStatus(d, other, style.Word(d.Snapshot, other, now.Status.Meaning))
			}
		}
	}
}

// dateOf returns a record's date, or the zero time.
func dateOf(r *record.Record) time.Time {
	if t, ok := r.Date.Time(record.DayFirst); ok {
		return t
	}
	return time.Time{}
}

const recentRecords = 5

// recent returns the newest records of a series, those in the folder or file that was named first.
func recent(d *edit.Draft, series *index.Series, spec Spec) (found []*index.Record) {
	// One such as D-5b is no model for the next.
	members := slices.DeleteFunc(slices.Clone(d.Members(series)), func(r *index.Record) bool { return r.IsNamed() && r.Form.HasHeading() && r.ID.Number > 0 })
	if len(members) > 0 && members[len(members)-1].IsNamed() { // names have no order
		members = slices.SortedStableFunc(slices.Values(members), func(a, b *index.Record) int {
			return cmp.Or(dateOf(a.Record).Compare(dateOf(b.Record)), a.Span.Start-b.Span.Start)
		})
	}
	for _, near := range []bool{true, false} {
		for _, r := range slices.Backward(members) {
			isNear := r.File.Path == spec.Log || path.Dir(r.Form.Place(r.File.Path)) == cmp.Or(spec.Log, series.Dir)
			legible := r.Evidence != record.Empty && r.File.Unreadable == ""
			alike := found == nil || r.Form == found[0].Form
			if isNear == near && legible && alike && len(found) < recentRecords {
				found = append(found, r)
			}
		}
	}
	return found
}

// Succeed is the former name of NewSuccessor.
//
// Deprecated: use NewSuccessor.
func Succeed(old *index.Record, owner func() string) edit.Plan { return NewSuccessor(old, owner) }
