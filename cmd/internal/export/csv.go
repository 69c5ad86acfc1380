// Package export writes records for those who open no editor: as one web page, or as a spreadsheet.
package export

import (
	"encoding/csv"
	"regexp"
	"strconv"
	"strings"

	"declog/analysis/history"
	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/cmd/internal/report"
	"declog/cmd/internal/term"
	"declog/index"
)

// CSV returns a row for each record, under a row of names. timeline is nil without git.
func CSV(s index.Snapshot, records []*index.Record, timeline *history.Timeline) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	_ = w.Write(strings.Fields("id kind title status state date owner tags summary relations log path line"))
	// Where the comma is the decimal mark, a spreadsheet starts a new cell at each semicolon.
	formula := regexp.MustCompile(`(^|;)([\s\p{Z}"]*[-=+@－＝＋＠])`)
	reader, exported := query.NewReader(s), map[*index.Record]bool{}
	for _, r := range records {
		exported[r] = true
	}
	for i, r := range report.NewList(s, records).Records {
		var relations []string
		for _, edge := range s.Edges(records[i]) {
			label := edge.To.Label
			if !exported[edge.To] {
				label = anonymous(edge.To)
			}
			relations = append(relations, navigate.Phrase(edge)+" "+label)
		}
		cells := []string{
			r.ID, r.Kind, readable(s, records[i], r.Title), r.Status, r.State, dateOf(s, timeline, records[i]), r.Owner, strings.Join(r.Tags, ", "),
			readable(s, records[i], reader.Summary(records[i])), strings.Join(relations, ", "), r.Log, r.Path, strconv.Itoa(r.Line),
		}
		for n, cell := range cells {
			cells[n] = formula.ReplaceAllString(term.Plain(cell), "$1'$2")
		}
		_ = w.Write(cells) // a Builder cannot fail
	}
	w.Flush()
	return out.String()
}
