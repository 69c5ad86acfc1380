package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"declog/analysis/query"
	"declog/cmd/internal/term"
	"declog/index/record"
)

// Why is what was decided about some paths: for each path, and for all of them together.
type Why struct {
	Version  int        `json:"version"`
	Paths    []Governed `json:"paths"`
	Records  []Reason   `json:"records"`
	Rejected []Reason   `json:"rejected"`
}

// Governed is a path with the records that bear on it.
type Governed struct {
	Path     string   `json:"path"`
	Records  []Reason `json:"records"`
	Rejected []Reason `json:"rejected"`
	// Untied is set if no record names the path or is cited in it. Hits are then what a search finds for its words.
	Untied bool  `json:"untied,omitempty"`
	Hits   []Hit `json:"searchHits,omitempty"`
}

// A Reason is a record with its ties to some paths.
type Reason struct {
	Record
	Reasons []string `json:"reasons"`
	Summary string   `json:"summary"`
	Claims  []string `json:"claims,omitempty"`
	Broad   bool     `json:"broad,omitempty"`
	Paths   []string `json:"paths,omitempty"`
}

// Why describes the answer for some paths.
func (l Locator) Why(paths []string, answer query.Answer) Why {
	whole := func(r query.Reason) Reason {
		return Reason{l.Record(r.Record), r.How, r.Summary, r.Claims, r.Broad, r.Paths}
	}
	part := func(r query.Reason, file string) Reason {
		out := whole(r)
		out.Reasons, out.Paths = r.HowFor[file], nil
		out.Claims = slices.DeleteFunc(slices.Clone(r.Claims), func(claim string) bool { return !slices.Contains(out.Reasons, claim) })
		return out
	}
	why := Why{Version: version, Records: []Reason{}, Rejected: []Reason{}}
	for _, r := range answer.Governing {
		why.Records = append(why.Records, whole(r))
	}
	for _, r := range answer.Rejected {
		why.Rejected = append(why.Rejected, whole(r))
	}
	for _, file := range paths {
		governed := Governed{Path: file, Records: []Reason{}, Rejected: []Reason{}, Untied: slices.Contains(answer.Untied, file)}
		for _, hit := range answer.Guesses[file] {
			governed.Hits = append(governed.Hits, l.Hit(hit))
		}
		for _, i := range answer.Order[file] {
			governed.Records = append(governed.Records, part(answer.Governing[i], file))
		}
		for _, r := range answer.Rejected {
			if r.HowFor[file] != nil {
				governed.Rejected = append(governed.Rejected, part(r, file))
			}
		}
		why.Paths = append(why.Paths, governed)
	}
	return why
}

// Text writes each record once, under the paths that it governs.
func (why Why) Text(w io.Writer) error {
	var out strings.Builder
	palette := term.PaletteFor(w)
	line := func(depth int, text string) { fmt.Fprintln(&out, strings.Repeat("  ", depth)+text) }
	entry := func(r Reason) {
		remark := r.state()
		if r.State == string(record.InForce) && r.Standing == "" || r.State == string(record.Ended) {
			remark = ""
		}
		line(1, r.headline(palette, remark))
		if r.Caveat != "" {
			line(2, palette.Paint(term.Yellow, term.Plain(r.Caveat)))
		}
		if r.Summary != "" && r.Summary != r.Title {
			line(2, term.Plain(r.Summary))
		}
		line(2, palette.Paint(term.Cyan, term.Plain(strings.Join(Fold(r.Reasons, r.Claims, 4), "; "))))
	}
	// Records that govern the same paths share a heading, in the order of the most specific of each group.
	var headings []string
	groups := map[string][]Reason{}
	var broad []string
	for _, r := range why.Records {
		if r.Broad && r.Claims == nil {
			broad = append(broad, fmt.Sprintf("%s: %s (%s)", r.ID, r.Title, strings.Join(Fold(r.Reasons, nil, 2), "; ")))
			continue
		}
		heading := strings.Join(Fold(r.Paths, nil, 6), ", ")
		if groups[heading] = append(groups[heading], r); len(groups[heading]) == 1 {
			headings = append(headings, heading)
		}
	}
	for _, heading := range headings {
		line(0, palette.Paint(term.Blue, term.Plain(heading)))
		for _, r := range groups[heading] {
			entry(r)
		}
	}
	if broad != nil {
		line(0, palette.Paint(term.Blue, "By a wildcard alone"))
		for _, text := range broad {
			line(1, term.Plain(text))
		}
	}
	var free []string
	for _, governed := range why.Paths {
		if governed.Hits != nil {
			line(0, palette.Paint(term.Blue, term.Plain(governed.Path)))
			line(1, "No record in force names it, and it cites none. A search for its path finds:")
		} else if governed.Untied {
			free = append(free, governed.Path)
		}
		for _, hit := range governed.Hits {
			line(2, hit.headline(palette, hit.Standing))
		}
	}
	if free != nil {
		line(0, palette.Paint(term.Blue, term.Plain(strings.Join(free, ", "))))
		line(1, map[bool]string{true: "No record in force names it, and it cites none.", false: "No record in force names them, and they cite none."}[len(free) == 1]+" One may still apply: try `declog search`.")
	}
	if len(why.Rejected) > 0 {
		line(0, palette.Paint(term.Blue, "Rejected"))
		for _, r := range why.Rejected {
			entry(r)
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// Fold returns the first few items and any that must be kept, and counts the rest.
func Fold(items, keep []string, few int) (folded []string) {
	for i, item := range items {
		if i < few || len(items) == few+1 || slices.Contains(keep, item) {
			folded = append(folded, item)
		}
	}
	if more := len(items) - len(folded); more > 0 {
		folded = append(folded, fmt.Sprintf("and %d more", more))
	}
	return folded
}
