package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"declog/analysis/query"
	"declog/cmd/internal/term"
	"declog/index/record"
	"declog/index/source"
)

// Hits are the results of a search, best first.
type Hits struct {
	Version int   `json:"version"`
	Records []Hit `json:"records"`
	Total   int   `json:"total"`
}

// A Hit is a record that a search found.
type Hit struct {
	Record
	Summary string `json:"summary" jsonschema:"the sentence that decides"`
	Snippet string `json:"snippet" jsonschema:"the passage that matches"`
	Via     string `json:"via,omitempty" jsonschema:"the ended record that has the passage, if this one was found as its successor"`

	marks []source.Span
}

// Hit gives a hit its line.
func (l Locator) Hit(hit query.Hit) Hit {
	return Hit{l.Record(hit.Record), hit.Summary, hit.Snippet, hit.Via, hit.Marks}
}

// Hits describes up to limit results, or with 0 all of them.
func (l Locator) Hits(results query.Results, limit int) Hits {
	hits := Hits{Version: version, Records: []Hit{}, Total: len(results.Records)}
	for _, r := range results.Records[:min(cmp.Or(limit, hits.Total), hits.Total)] {
		hits.Records = append(hits.Records, l.Hit(results.Hit(r)))
	}
	return hits
}

// Text writes a paragraph for each hit.
func (h Hits) Text(w io.Writer) error {
	var out strings.Builder
	palette := term.PaletteFor(w)
	for i, hit := range h.Records {
		if i > 0 {
			out.WriteString("\n")
		}
		fmt.Fprintln(&out, hit.headline(palette, hit.state()))
		if hit.Caveat != "" {
			fmt.Fprintln(&out, "  "+palette.Paint(term.Yellow, term.Plain(hit.Caveat)))
		}
		if hit.Summary != "" && hit.Summary != hit.Title && hit.Summary != hit.Snippet {
			fmt.Fprintln(&out, "  "+term.Plain(hit.Summary))
		}
		if hit.Snippet == "" || hit.Snippet == hit.Title && hit.Via == "" {
			continue
		}
		switch {
		case hit.Via != "":
			out.WriteString("  " + palette.Paint(term.Faint, "succeeds "+term.Plain(hit.Via)+", which has: "))
		case hit.Snippet == hit.Summary:
			out.WriteString("  ")
		default:
			out.WriteString("  " + palette.Paint(term.Faint, "> "))
		}
		at := 0
		for _, mark := range hit.marks {
			out.WriteString(term.Plain(hit.Snippet[at:mark.Start]) + palette.Paint(term.Yellow, mark.In(hit.Snippet)))
			at = mark.End
		}
		fmt.Fprintln(&out, term.Plain(hit.Snippet[at:]))
	}
	if more := h.Total - len(h.Records); more > 0 {
		fmt.Fprintf(&out, "\n%s\n", palette.Paint(term.Faint, fmt.Sprintf("%d more; --limit 0 shows them all", more)))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// state says how a record stands, in words.
func (r Record) state() string {
	switch state := record.State(r.State); {
	case r.Standing != "":
		return r.Standing
	case state == record.InForce:
		return "in force"
	case state == record.Unknown:
		return fmt.Sprintf("of unknown state, %q", r.Status)
	case r.Kind == string(record.Rejected):
		return "rejected"
	case r.Status == "" || strings.EqualFold(r.Status, r.State):
		return r.State
	}
	return r.State + ", " + strings.ToLower(source.Clip(r.Status, 24))
}

// headline names a record and its place, with a remark if there is one.
func (r Record) headline(palette term.Palette, remark string) string {
	if remark != "" {
		remark += ", "
	}
	return palette.Paint(term.Bold, term.Plain(r.ID+": "+r.Title)) + " " + palette.Paint(term.Faint, term.Plain(fmt.Sprintf("(%s%s:%d)", remark, r.Path, r.Line)))
}
