package wiki

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
)

// Table writes a row for each fault, and then the summary.
func (r *Report) Table(w io.Writer) error {
	var text bytes.Buffer
	row := func(fault, where, what, message string) {
		fmt.Fprintf(&text, "%s\t%s\t%s\t%s\n", fault, term.Plain(where), term.Plain(cmp.Or(what, "-")), term.Plain(message))
	}
	if !r.Passed() {
		row("FAULT", "PATH", "FIELD OR ID", "MESSAGE")
	}
	for _, d := range r.documents() {
		for _, e := range d.Errors {
			row("invalid", d.Path, e.Field, e.Message)
		}
	}
	for _, line := range r.Validations.Events {
		for _, e := range line.Errors {
			row("invalid", fmt.Sprintf("%s:%d", line.Path, line.Line), e.Field, e.Message)
		}
	}
	for _, d := range r.DuplicateIDs {
		row("duplicate", d.Paths[0], d.ID, fmt.Sprintf("in project %s, also the id of %s", d.Project, strings.Join(d.Paths[1:], ", ")))
	}
	for _, o := range r.OrphanRefs {
		row("orphan", o.In, o.Ref, o.Reason)
	}
	if !r.Passed() {
		text.WriteByte('\n')
	}
	schema := "Schema"
	if r.SchemaVersion != nil {
		schema = term.Plain(fmt.Sprint("Schema version ", r.SchemaVersion))
	}
	fmt.Fprintf(&text, "%s: %d valid, %d invalid, %s, %s\n", schema, r.Summary.Valid, r.Summary.Invalid,
		report.Count(r.Summary.DuplicateIDs, "duplicate id"), report.Count(r.Summary.OrphanRefs, "orphan reference"))
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := text.WriteTo(columns)
	return cmp.Or(err, columns.Flush())
}
