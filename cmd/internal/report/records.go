package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"declog/analysis/query"
	"declog/cmd/internal/term"
	"declog/index"
	"declog/index/source"
)

// A List is records for a program to read.
type List struct {
	Version int      `json:"version"`
	Records []Record `json:"records"`
}

// A Record is what a list says of one record.
type Record struct {
	ID        string     `json:"id"`
	Kind      string     `json:"kind"`
	Title     string     `json:"title"`
	Status    string     `json:"status"`
	State     string     `json:"state"`
	Standing  string     `json:"standing,omitempty" jsonschema:"given if the status alone would mislead, as in: in force, partly superseded"`
	Caveat    string     `json:"caveat,omitempty" jsonschema:"which part is superseded or amended, by what and when"`
	Date      string     `json:"date"`
	Owner     string     `json:"owner"`
	Tags      []string   `json:"tags,omitempty"`
	Log       string     `json:"log"`
	Path      string     `json:"path"`
	Line      int        `json:"line"`
	Relations []Relation `json:"relations"`
}

// A Relation is one that a record states.
type Relation struct {
	Type    string `json:"type"`
	Target  string `json:"target"`
	Partial bool   `json:"partial,omitempty"`
}

// NewList describes records.
func NewList(s index.Snapshot, records []*index.Record) List {
	list, locator := List{Version: version, Records: make([]Record, 0, len(records))}, NewLocator(s)
	for _, r := range records {
		list.Records = append(list.Records, locator.Record(query.Describe(s, r)))
	}
	return list
}

// Record gives a record its line.
func (l Locator) Record(r query.Record) Record { return newRecord(r, l.Line(r.Location)) }

func newRecord(r query.Record, line int) Record {
	out := Record{
		ID: r.ID, Kind: string(r.Kind), Title: r.Title, Status: r.Status, State: string(r.State), Standing: r.Standing, Caveat: r.Caveat, Date: r.Date,
		Owner: r.Owner, Tags: r.Tags, Log: r.Log, Path: r.Location.Path, Line: line, Relations: []Relation{},
	}
	for _, relation := range r.Relations {
		out.Relations = append(out.Relations, Relation{string(relation.Type), relation.Target, relation.Partial})
	}
	return out
}

// Text writes the records in columns.
func (l List) Text(w io.Writer) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, r := range l.Records {
		cells := []string{r.ID, cmp.Or(r.Standing, source.Clip(r.Status, 24), "-"), cmp.Or(r.Date, "-"), source.Clip(r.Title, 64), fmt.Sprintf("%s:%d", r.Path, r.Line)}
		for i := range cells {
			cells[i] = term.Plain(cells[i])
		}
		fmt.Fprintln(out, strings.Join(cells, "\t"))
	}
	return out.Flush()
}
