// Package doubt finds where declog's reading of a workspace is shaky, and asks. Each [Answer] to a [Doubt] is a
// change to the configuration that was tried before it is offered.
package doubt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/prose"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/config"
	"declog/index/parallel"
	"declog/index/record"
	"declog/index/source"
)

// A Doubt is a question about one place.
type Doubt struct {
	Path     string      // the file or folder
	Topic    string      // tells it from the others of that place
	Span     source.Span // in the file that it was found at
	Question string
	Sample   []string // some of the text that it is about
	Answers  []Answer
}

// An Answer settles a doubt for good.
type Answer struct {
	Title string
	Plan  edit.Plan
}

// All returns the doubts that some files raise.
func All(s index.Snapshot, files []*index.File) []Doubt {
	found := make([][]Doubt, len(files))
	parallel.Each(context.Background(), len(files), func(i int) { found[i] = At(s, files[i]) })
	return slices.Concat(found...)
}

// Count returns how many doubts All would. It tries only as many answers as show that there is a doubt.
func Count(s index.Snapshot, files []*index.File) int {
	var n atomic.Int64
	parallel.Each(context.Background(), len(files), func(i int) {
		n.Add(int64(len(asker{Snapshot: s, file: files[i], counting: true}.doubts())))
	})
	return int(n.Load())
}

// At returns the doubts that a file raises. One about a folder or a log is at its first file.
func At(s index.Snapshot, f *index.File) []Doubt { return asker{Snapshot: s, file: f}.doubts() }

func (a asker) doubts() (found []Doubt) {
	f := a.file
	if f.Source || f.Garbled || a.Config().HoldsNoRecords(f.Path) {
		return nil
	}
	for _, ask := range []func() *Doubt{a.isLog, a.isRecord, a.isDraft, a.isUnreadFolder, a.hasUnreadUnits, a.isIndex} {
		if d := ask(); d != nil {
			if len(f.Headings) > 0 {
				d.Span = f.Headings[0].Span
			}
			found = append(found, *d)
			break
		}
	}
	return append(found, a.statuses()...)
}

// Config returns the whole of the configuration as an answer leaves it.
func (a Answer) Config(s index.Snapshot) (string, error) {
	change, err := edit.Build(s, time.Time{}, "", a.Plan)
	if err != nil || len(change.Files) == 0 {
		return "", cmp.Or(err, errors.New("the answer changes nothing"))
	}
	return change.Files[0].After(), nil
}

type asker struct {
	index.Snapshot
	file     *index.File
	counting bool // nobody will read the doubts, so they may lack answers
}

// try returns the records that a place would have after a change to the configuration.
func (a asker) try(plan edit.Plan, place string) []*index.Record {
	text, err := Answer{Plan: plan}.Config(a.Snapshot)
	if err != nil {
		return nil
	}
	return a.Suppose(text, place)
}

// describe returns the plan that names a log, and gives it some keys and values.
func describe(log string, keysAndValues ...string) edit.Plan {
	return func(d *edit.Draft) error {
		entry := style.LogEntry(d, config.Name, log)
		for i := len(keysAndValues) - 2; i >= 0; i -= 2 { // each goes in first
			if value := keysAndValues[i+1]; value != "" {
				style.SetSetting(d, config.Name, value, append(entry, keysAndValues[i])...)
			}
		}
		return nil
	}
}

// listing returns the plan that adds an item to the list at a path of keys.
func listing(item string, keys ...string) edit.Plan {
	return func(d *edit.Draft) error {
		style.AddToSetting(d, config.Name, item, keys...)
		return nil
	}
}

// inTurn returns the plan that makes several changes, which then stand in that order.
func inTurn(plans ...edit.Plan) edit.Plan {
	return func(d *edit.Draft) (err error) {
		for _, plan := range slices.Backward(plans) { // each goes in first
			err = errors.Join(err, plan(d))
		}
		return err
	}
}

func no(title, place string) Answer { return Answer{title, listing(place, "not_records")} }

// states says how some records stand, as in "14 open, 8 resolved".
func states(records []*index.Record) string {
	counts := map[record.State]int{}
	for _, r := range records {
		counts[r.State()]++
	}
	var parts []string
	for _, state := range []record.State{record.InForce, record.Open, record.Ended, record.Unknown} {
		name := state.Words()
		if state == record.Ended && records[0].Kind() == record.Question {
			name = "resolved"
		}
		if counts[state] > 0 {
			parts = append(parts, fmt.Sprint(counts[state], " ", name))
		}
	}
	return strings.Join(parts, ", ")
}

// A question shows sampleSize records, and sampleWidth characters of each.
const sampleSize, sampleWidth = 3, 100

// sample returns the first lines of some records.
func (a asker) sample(records []*index.Record) (lines []string) {
	for _, r := range records[:min(len(records), sampleSize)] {
		if text, err := a.Text(r.File.Path); err == nil && !r.Form.OwnsFile() {
			lines = append(lines, prose.Clip(strings.TrimSpace(r.Heading.In(text)), sampleWidth))
		} else {
			lines = append(lines, r.File.Path+": "+r.Title)
		}
	}
	return lines
}
