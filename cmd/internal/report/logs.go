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
	"declog/index/config"
	"declog/index/record"
	"declog/index/source"
)

// Logs says what was found in a workspace, and what was left out.
type Logs struct {
	Version int        `json:"version"`
	Logs    []Log      `json:"logs"`
	LeftOut []Omission `json:"left_out"`
	Doubts  Doubts     `json:"doubts"`
}

// A Log is one log that was found.
type Log struct {
	Path       string      `json:"path"`
	Forms      []string    `json:"forms"`
	Identities []string    `json:"identities"`
	Count      int         `json:"count"`
	Statuses   []StatusUse `json:"statuses"`
	Shape      []Shape     `json:"shape"`
	Sites      []Site      `json:"sites,omitempty"`
	WikiLinks  bool        `json:"wiki_links,omitempty"`

	summary string
}

// A Shape is what the records of one series have in common.
type Shape struct {
	Prefix      string   `json:"prefix"`
	Folder      string   `json:"folder"`
	Form        string   `json:"form"`
	Identity    string   `json:"identity"`
	Name        string   `json:"name,omitempty"`
	Title       string   `json:"title"`
	Fields      []string `json:"fields"`
	Sections    []string `json:"sections"`
	Date        string   `json:"date"`
	Language    string   `json:"language"`
	NewestFirst bool     `json:"newest_first"`
	Template    string   `json:"template,omitempty"`
}

// A Site is one that is taken to publish a log.
type Site struct {
	Kind   string `json:"kind"`
	Folder string `json:"folder"`
	Base   string `json:"base,omitempty"`
	Config string `json:"config,omitempty"`
	Loose  bool   `json:"loose"`
}

func (s Site) String() string {
	text := fmt.Sprintf("site: %s, from %s, with its pages in %s", s.Kind, cmp.Or(s.Config, config.Name), s.Folder)
	if s.Base != "" {
		text += " and its base at " + s.Base
	}
	if s.Loose {
		text += "; not all of its routes can be known"
	}
	return text
}

// A StatusUse is a status word of a log.
type StatusUse struct {
	Word  string `json:"word"`
	State string `json:"state"`
	Count int    `json:"count"`
}

// An Omission is something that looks like a log or a record, and was left out.
type Omission struct {
	Path    string `json:"path"`
	Count   int    `json:"count"`
	Why     string `json:"why"`
	Include string `json:"include,omitempty"`
}

// NewLogs describes the logs of a workspace.
func NewLogs(s index.Snapshot) Logs {
	out := Logs{Version: version, Logs: []Log{}, LeftOut: []Omission{}, Doubts: NewDoubts(s)}
	for _, found := range query.Logs(s) {
		log := Log{
			Path: found.Path, Forms: append([]string{}, found.Forms...), Identities: append([]string{}, found.Identities...),
			Count: found.Count, Statuses: []StatusUse{}, Shape: []Shape{}, WikiLinks: found.WikiLinks, summary: found.String(),
		}
		for _, use := range found.Statuses {
			log.Statuses = append(log.Statuses, StatusUse{use.Word, string(use.State), use.Count})
		}
		for _, shape := range found.Shapes {
			log.Shape = append(log.Shape, Shape(shape))
		}
		for _, site := range found.Sites {
			log.Sites = append(log.Sites, Site{site.Kind, site.Folder, site.Base, site.Config, site.Loose})
		}
		out.Logs = append(out.Logs, log)
	}
	for _, o := range query.Omissions(s) {
		out.LeftOut = append(out.LeftOut, Omission(o))
	}
	return out
}

// Text writes a paragraph for each log, and then what was left out.
func (l Logs) Text(w io.Writer) error {
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	if len(l.Logs) == 0 {
		fmt.Fprintln(out, "No decision log was found.")
	}
	for i, log := range l.Logs {
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintln(out, term.Plain(log.summary))
		for _, shape := range log.Shape {
			fmt.Fprintln(out, "  "+strings.ReplaceAll(term.PlainLines(query.Shape(shape).String()), "\n", "\n  "))
		}
		for _, site := range log.Sites {
			fmt.Fprintln(out, "  "+term.Plain(site.String()))
		}
		if log.WikiLinks {
			fmt.Fprintln(out, "  double brackets are wiki links")
		}
		for _, use := range log.Statuses {
			fmt.Fprintf(out, "  %d\t%s\t%s\n", use.Count, term.Plain(cmp.Or(source.Clip(use.Word, 32), "(no status)")), record.State(use.State).Words())
		}
	}
	if len(l.LeftOut) > 0 {
		fmt.Fprintln(out, "\nLeft out:")
	}
	for _, o := range l.LeftOut {
		fmt.Fprintln(out, "  "+term.Plain(query.Omission(o).String()))
		if o.Include != "" {
			fmt.Fprintf(out, "    to include it, in %s: %s\n", config.Name, term.Plain(o.Include))
		}
	}
	if len(l.Doubts) > 0 {
		fmt.Fprintln(out, "\nIn doubt; `declog init` asks, and saves your answers:")
	}
	l.Doubts.Text(out)
	return out.Flush()
}
