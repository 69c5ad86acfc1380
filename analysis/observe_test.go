package analysis_test

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/query"
	"declog/index"
	"declog/index/source"
)

// An encoding is one way that an editor saves the same text.
type encoding struct {
	name   string
	encode func(file, text string) string
}

var (
	plainText = encoding{"plain", func(_, text string) string { return text }}
	crlf      = encoding{"CRLF", func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }}
	bom       = encoding{"a BOM", func(file, text string) string {
		if path.Base(file) == ".gitignore" {
			return text
		}
		return source.BOM + text
	}}

	decode = strings.NewReplacer("\r\n", "\n", source.BOM, "").Replace
)

// An observation is all that a case shows, in terms that no encoding changes.
type observation struct {
	marks   []mark
	goldens map[string]string
}

func (o observation) String() string {
	return fmt.Sprintln(o.marks) + o.goldens["@findings"] + o.goldens["@fixed"] + o.goldens["@records"]
}

type observer struct {
	*markerCase
	t        *testing.T
	encoding encoding
	encoded  files
	snapshot index.Snapshot
	findings []analysis.Finding
}

func (c *markerCase) observe(t *testing.T, e encoding) observation {
	t.Helper()
	o := observer{markerCase: c, t: t, encoding: e, encoded: files{}}
	for file, text := range c.files {
		if o.encoded[file] = text; !c.verbatim[file] {
			o.encoded[file] = e.encode(file, text)
		}
	}
	w := o.encoded.open(t, c.env)
	o.snapshot, o.findings = w.Snapshot(), checkAll(w, c.env)

	if count, all := query.CountDoubts(o.snapshot, func(string) bool { return true }), query.Doubts(o.snapshot); count != len(all) {
		t.Errorf("%d doubts are counted, and %d are asked", count, len(all))
	}

	seen := observation{goldens: map[string]string{"@findings": o.describeFindings()}}
	for _, f := range o.findings {
		text := "" // of a finding on a whole file, whose bytes may be anything
		if f.Span.Len() > 0 {
			text = o.decoded(f.Path, f.Span.In(o.text(f.Path)))
		}
		seen.marks = append(seen.marks, mark{f.Path, o.line(f.Location), f.Rule.Name, text})
	}
	if _, wanted := c.goldens["@records"]; wanted {
		seen.goldens["@records"] = o.describeRecords()
	}
	seen.goldens["@fixed"] = o.diff(checkFixAll(t, w, c.env), "")
	return seen
}

func (o *observer) text(file string) string {
	text, err := o.snapshot.Text(file)
	if err != nil {
		o.t.Fatal(err)
	}
	return text
}

func (o *observer) decoded(file, text string) string {
	if o.verbatim[file] {
		return text
	}
	return decode(text)
}

func (o *observer) line(at source.Location) int {
	return strings.Count(o.text(at.Path)[:at.Span.Start], "\n") + 1
}

func (o *observer) describeFindings() string {
	var out strings.Builder
	for _, problem := range o.snapshot.Config().Problems {
		fmt.Fprintln(&out, problem)
	}
	for _, f := range o.findings {
		fmt.Fprintf(&out, "%s:%d: %s %s %s\n  %s\n", f.Path, o.line(f.Location), f.Severity, f.Rule.Name, f.ID, f.Message)
		if f.Folder != "" {
			fmt.Fprintf(&out, "  missing folder: %s\n", f.Folder)
		}
		for _, r := range f.Related {
			fmt.Fprintf(&out, "  see %s:%d: %s\n", r.Path, o.line(r.Location), r.Message)
		}
		for _, fix := range f.Fixes {
			switch {
			case fix.Safe:
				fmt.Fprintf(&out, "  safe: %s\n", fix.Title)
				if f.Rule.Category != analysis.Mechanical {
					o.t.Errorf("%s has a safe fix, but is not mechanical", f.Rule.Name)
				}
			case fix.Plan == nil:
				fmt.Fprintf(&out, "  by hand: %s\n", fix.Title)
			default:
				fmt.Fprintf(&out, "  choice: %s\n%s", fix.Title, o.describeChoice(f, fix))
			}
		}
	}
	return out.String()
}

// answers are what the user types at the prompts that have no useful default.
var answers = map[string]string{"Title": "Think again", "Ticket": "T-9"}

func (o *observer) describeChoice(f analysis.Finding, fix analysis.Fix) string {
	const indent = "    "
	change, err := edit.Build(o.snapshot, today, answers[fix.Prompt], fix.Plan)
	if err != nil {
		return fmt.Sprintf("%sfails: %v\n", indent, err)
	}
	out := o.diff(change, indent)
	for _, note := range change.Notes {
		out += indent + "note: " + note + "\n"
	}
	others := without(identities(o.findings), identities([]analysis.Finding{f}))
	for _, left := range without(identities(checkAll(o.encoded.after(change).open(o.t, o.env), o.env)), others) {
		out += indent + "then: " + left + "\n"
	}
	return out
}

// diff shows a change in plain text, and checks that it keeps each file's encoding.
func (o *observer) diff(change edit.Change, indent string) string {
	var out strings.Builder
	for _, f := range change.Files {
		before, after := decode(f.Before), decode(f.After())
		name := f.Path
		if f.NewPath != f.Path {
			name += " → " + f.NewPath
		}
		if o.verbatim[f.Path] {
			fmt.Fprintf(&out, "%s%s becomes %q\n", indent, name, f.After())
			continue
		}
		if !f.Created && f.After() != o.encoding.encode(f.Path, after) {
			o.t.Errorf("a fix does not keep %s in %s: %q", o.encoding.name, f.Path, f.After())
		}
		fmt.Fprintf(&out, "%s%s\n", indent, name)
		patch, err := udiff.ToUnified("", "", before, udiff.Lines(before, after), 1)
		if err != nil {
			o.t.Fatal(err)
		}
		for line := range strings.Lines(patch) {
			if strings.HasPrefix(line, "@@") {
				line = "@@\n"
			}
			if line != "--- \n" && line != "+++ \n" {
				out.WriteString(strings.TrimRight(indent+line, " \n") + "\n")
			}
		}
	}
	return out.String()
}

func (o *observer) describeRecords() string {
	var out strings.Builder
	for _, log := range o.snapshot.Logs() {
		for _, series := range log.Series {
			habits := o.snapshot.Habits(series)
			fmt.Fprintf(&out, "log %s: %s in %s, strict %t, requires %v\n", log.Path, series.Prefix, series.Dir, habits.Strict, habits.Required)
			for _, r := range o.snapshot.Members(series) {
				facts := []string{fmt.Sprintf("%s %q", r.Label, r.Title), string(r.State())}
				if date, ok := r.Date.Time(habits.Order); ok {
					facts = append(facts, date.Format(time.DateOnly))
				}
				if r.Owner != "" {
					facts = append(facts, "owner "+r.Owner)
				}
				for _, edge := range o.snapshot.Stated(r) {
					fact := fmt.Sprintf("%s %s", edge.Type, edge.To.Label)
					if edge.Partial {
						fact += " in part"
					}
					if edge.To.Series.Dir != series.Dir {
						fact += " of " + edge.To.Series.Dir
					}
					facts = append(facts, fact)
				}
				fmt.Fprintf(&out, "  %s\n", strings.Join(facts, "; "))
			}
		}
	}
	return cmp.Or(out.String(), "no log\n")
}
