// Package refactor plans changes to a log that keep every link and relation whole.
//
// Each change is an [edit.Plan]. [New] writes the record of a [Spec], a [Link] writes a relation, and [Status],
// [Renumber], [Move], [Split], [Sort] and [Index] each have the files that start with their name.
package refactor

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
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
				links = append(links, Link{From: r, To: other, Type: relation, InPart: limited, Part: s.Part})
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
		if err := spec.check(d); err != nil {
			return err
		}
		series, err := chooseSeries(d, spec)
		if err != nil {
			return err
		}
		w := writer{d: d, spec: spec, series: series, shape: shape.At(d.Snapshot, series, cmp.Or(homeOf(d, spec, series), series.Dir))}
		if err := w.gatherFacts(); err != nil {
			return err
		}
		r := w.write()
		if err := w.writeText(r); err != nil {
			return err
		}
		for _, l := range spec.links(r) {
			if err := l.write(d); err != nil {
				return err
			}
		}
		updateIndexes(d, r, d.Current(r))
		w.noteOtherLists(r)
		now := d.InFull(r)
		d.Focus(r.File.Path, now.InFile(now.Heading).Start)
		return nil
	}
}

func (s Spec) check(d *edit.Draft) error {
	if s.Kind != "" && !slices.Contains(record.Kinds, s.Kind) {
		return fmt.Errorf("%q is not a kind of record; choose one of %s", s.Kind, choices(record.Kinds))
	}
	for _, old := range s.Supersedes {
		if err := standsToday(d, old, "supersede"); err != nil {
			return err
		}
	}
	for _, old := range s.Amends {
		if old.Kind() == record.Question || slices.Contains(s.Supersedes, old) {
			return fmt.Errorf("%s cannot be amended: a question is resolved, and what is superseded needs no amendment", old.Label)
		}
		if err := standsToday(d, old, "amend"); err != nil {
			return err
		}
	}
	if s.Part != "" && len(s.changes())+len(s.Resolves) == 0 {
		return errors.New("a part must be a part of some record; name the one that it supersedes, resolves or amends")
	}
	for _, q := range s.Resolves {
		if q.Kind() != record.Question {
			return fmt.Errorf("%s is not a question, so it cannot be resolved; supersede it instead", q.Label)
		}
	}
	return nil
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

// A writer fills in the shape of a series for one new record.
type writer struct {
	d      *edit.Draft
	spec   Spec
	series *index.Series
	shape  *shape.Shape
	facts  shape.Facts
}

func (w *writer) gatherFacts() (err error) {
	d, layout := w.d, w.shape.Layout()
	w.facts = shape.Facts{Number: FreeNumbers(d.Snapshot, w.series, 0, d.Note)(), Owner: w.spec.Owner, Date: w.shape.Date(d.Today), Day: d.Today}
	if len(w.shape.Recent) > 0 && w.shape.Form.OwnsFile() && w.shape.Recent[0].ID.Stem != "" {
		w.facts.Number = w.shape.NextSerial(d.Today)
	} else if len(w.shape.Recent) > 0 {
		w.facts.Number = record.Serial(w.shape.Recent[0].Label, w.facts.Number)
	}
	// The title may have been typed with the number that the layout adds.
	if title, ok := strings.CutPrefix(w.spec.Title, fmt.Sprint(w.facts.Number, ". ")); ok && layout.Title().Has("number") {
		w.spec.Title = title
	}
	w.facts.Title, w.facts.Slug = w.spec.Title, slugLike(w.spec.Title, layout)
	status := w.firstStatus()
	if status == "" {
		return nil
	}
	word, meaning, err := statusWord(d, &index.Record{Record: &record.Record{ID: record.ID{Prefix: w.series.Prefix}}, Series: w.series, File: &index.File{Path: w.series.Dir}}, status)
	if w.facts.Status = word; meaning == record.Superseded {
		return errors.New("a new record cannot start as superseded")
	}
	return err
}

// has reports whether a new record gives a field, because its layout has it or most of the series do.
func (w writer) has(key record.Key) bool {
	return slices.Contains(w.shape.Usual, key) || w.shape.Layout().Title().Has(string(key)) || w.shape.Form.HasColumns() && w.shape.Recent[0].Field(key) != nil ||
		slices.ContainsFunc(w.shape.Layout().Parts, func(part shape.Part) bool { return part.Key == key && !part.Optional })
}

// firstStatus returns the status that the new record starts with, or "" if it gives none.
func (w writer) firstStatus() string {
	kind, sh := w.series.Kind(), w.shape
	switch {
	case w.spec.Status != "":
		return w.spec.Status
	case w.isFiled() && w.has(record.StatusKey):
		status, _ := w.d.Config().For(w.series.Dir).Vocabulary.FolderStatus(w.firstFolder())
		return status.Word
	case kind == record.Question && (len(sh.Recent) == 0 || sh.Form.HasAddress() || w.has(record.StatusKey)):
		return string(record.Unanswered)
	case w.isFiled(), len(sh.Recent) > 0 && (!sh.GivesStatuses() || sh.Form.OwnsFile() && !slices.ContainsFunc(sh.Recent, givesStatus)) && !w.has(record.StatusKey):
		return ""
	case kind == record.RFC || sh.Form.OwnsFile() && record.PrefixFromPath(path.Join(w.series.Dir, "page")) == "RFC" && kind != record.ADR:
		if sh.Uses(record.Proposed) && !sh.Uses(record.Draft) && !sh.Strict {
			return string(record.Proposed)
		}
		return string(record.Draft)
	case !w.has(record.StatusKey):
		return ""
	case kind == record.Rejected:
		return string(record.Declined)
	case sh.Form.OwnsFile() && len(w.spec.changes())+len(w.spec.Resolves) == 0:
		return string(record.Proposed)
	}
	return string(record.Accepted)
}

func givesStatus(r *index.Record) bool { return r.Status.Text != "" }

func (w writer) isFiled() bool { return len(w.shape.Recent) > 0 && w.shape.Recent[0].Filed }

// write adds the record with its own facts, and returns it as the index will see it.
func (w writer) write() *index.Record {
	d, r := w.d, w.place()
	for _, key := range []record.Key{record.DateKey, record.StatusKey, record.OwnerKey} {
		now, value := d.Current(r), w.valueOf(key)
		given := key == record.DateKey && now.Date.Found() || key == record.StatusKey && now.Status.Text != "" || now.Field(key) != nil && now.Field(key).Text != ""
		switch {
		case given || !w.has(key) && key != record.StatusKey || !style.Writable(r, key):
		case value != "":
			style.SetField(d, r, key, value)
		case key == record.OwnerKey && slices.Contains(w.shape.Usual, key):
			d.Note("%s has no owner yet; write one in", r.Label)
		}
	}
	if !w.shape.Layout().Title().Has("status") && slices.ContainsFunc(d.Current(r).Fields, func(f record.Field) bool { return f.Syntax == record.InTitle }) {
		d.Fail("%q would be read as giving a status; word the title otherwise, and use --status", w.spec.Title)
	}
	if w.facts.Status != "" && style.Writable(r, record.StatusKey) {
		meaning := d.Config().For(r.File.Path).Vocabulary.StatusOf(w.facts.Status).Meaning
		d.Mean(r, "status", w.facts.Status, func(now *record.Record) bool { return now.Status.Meaning == meaning })
	}
	d.Mean(r, "record", "a record", func(*record.Record) bool { return true })
	return r
}

func (w writer) valueOf(key record.Key) string {
	return map[record.Key]string{record.StatusKey: w.facts.Status, record.DateKey: w.facts.Date, record.OwnerKey: w.facts.Owner}[key]
}
