package export

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/history"
	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/cmd/internal/report"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
)

var (
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// About is what a page says besides its records' text.
type About struct {
	Name     string
	Stamp    string                 // the commit that it shows, in words
	Timeline *history.Timeline      // nil without git
	Ignored  func(file string) bool // by git, which keeps an image out of the page
	// SourceURL returns where a file or a folder is on the web, or "".
	SourceURL func(file string) string
	// Draw returns a Mermaid diagram as SVG. It is nil if none is to be drawn.
	Draw func(diagram string) (string, error)
}

// Gaps are what a page could not show as it is written.
type Gaps struct {
	Notes     []string // a sentence for each, but for those that are only counted
	Diagrams  int      // that are not drawn for lack of About.Draw
	FileLinks int      // that lead nowhere
	WebImages int      // that are links
}

type page struct {
	index.Snapshot
	About
	records    []*index.Record
	ids        map[*index.Record]string // their addresses
	discreet   map[string]bool          // see commitsOfOthers
	imageBytes int
	gaps       Gaps
	noted      map[string]bool
}

func (p *page) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !p.noted[note] {
		p.gaps.Notes, p.noted[note] = append(p.gaps.Notes, note), true
	}
}

// HTML returns a page that needs no other file.
func HTML(s index.Snapshot, records []*index.Record, about About) (html string, gaps Gaps, err error) {
	p := &page{Snapshot: s, About: about, records: records, ids: addresses(records), noted: map[string]bool{}}
	p.discreet = p.commitsOfOthers()
	articles, err := p.articles()
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	// The policy is a second guard: whatever got past sanitize could still run and load nothing.
	return string(htmlf(`<!doctype html>
<html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'sha256-%s'; script-src 'sha256-%s'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Decisions: %[3]s</title>
<style>%s</style></head>
<body><header><a href="#">%[3]s</a><span>%[5]s</span></header>
<p class="lost" role="alert" hidden></p>
<main>%s
%s</main>
<dialog aria-label="Enlarged image"></dialog>
<script type="module">%s</script></body></html>
`, hash(style), hash(script), about.Name, markup(style), about.Stamp, p.overview(), articles, markup(script))), p.gaps, err
}

// addresses names each record by its id or, where several share that, by its file too.
func addresses(records []*index.Record) map[*index.Record]string {
	ids, uses, taken := map[*index.Record]string{}, map[string]int{}, map[string]int{}
	for _, r := range records {
		uses[markdown.Slug(r.Label)]++
	}
	for _, r := range records {
		id := markdown.Slug(r.Label)
		if uses[id] > 1 || id == "" {
			id += "~" + markdown.Slug(strings.NewReplacer("/", "-", ".md", "").Replace(r.File.Path))
		}
		if taken[id]++; taken[id] > 1 {
			id += "~" + strconv.Itoa(taken[id])
		}
		ids[r] = id
	}
	return ids
}

func (p *page) badge(r *index.Record) markup {
	return htmlf(`<span class="badge %s">%s</span>`, p.StateOf(r), navigate.Badge(p.Snapshot, r))
}

// name returns a link to a record, with its id and title. One that the page does not have gets only its id.
func (p *page) name(r *index.Record) markup {
	if p.ids[r] == "" {
		return htmlf(`<a><b>%s</b></a>`, anonymous(r))
	}
	return htmlf(`<a href="#%s"><b>%s</b> %s</a>`, p.ids[r], r.Label, p.title(r))
}

func (p *page) title(r *index.Record) string { return readable(p.Snapshot, r, r.Title) }

// overview returns the timeline, the filters, and the list of records.
func (p *page) overview() markup {
	var rows builder
	states, kinds, tags, owners, logs := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
	reader := query.NewReader(p.Snapshot)
	for _, r := range p.records {
		rows.add(`<li data-state="%s" data-kind="%s" data-tag="%s" data-owner="%s" data-log="%s"><h2>%s</h2><p class="facts">%s<time>%s</time></p>`,
			p.StateOf(r), tally(kinds, string(r.Kind())), tally(tags, r.Tags...), tally(owners, strings.Split(r.Owner, ",")...), tally(logs, r.File.Log.Path), p.name(r), p.badge(r), p.date(r))
		if summary := reader.Summary(r); summary != r.Title {
			rows.add("%s", optional(`<p class="summary">%s</p>`, readable(p.Snapshot, r, summary)))
		}
		for _, line := range p.sequels(r, "Today:") {
			rows.add(`<p class="heir">%s</p>`, line)
		}
		rows.add("</li>\n")
		states[string(p.StateOf(r))]++
	}
	var choices markup
	for _, state := range []record.State{record.InForce, record.Open, record.Ended, record.Unknown} {
		if n := states[string(state)]; n > 0 {
			choices += htmlf(`<label class="%s"><input type="checkbox" name="state" value="%[1]s"> %d %s</label>`, state, n, state.Words())
		}
	}
	for _, counts := range []map[string]int{kinds, logs} {
		if len(counts) == 1 { // every record has it
			clear(counts)
		}
	}
	return htmlf(`<section class="overview"><h1>Decisions</h1>%s
<form role="search"><input type="search" name="words" aria-label="Search" placeholder="What have we decided about…" autocomplete="off">
%s%s%s%s%s<output>%s</output></form>
<ol>%s</ol></section>`, p.timeline(), choices, menu("kind", kinds), menu("tag", tags), menu("owner", owners), menu("log", logs), report.Count(len(p.records), "record"), rows.markup())
}

// tally counts some values, and returns them a line each.
func tally(counts map[string]int, values ...string) (lines string) {
	for _, value := range values {
		if value = strings.Join(strings.Fields(value), " "); value != "" {
			counts[value]++
			lines += value + "\n"
		}
	}
	return lines
}

func menu(name string, counts map[string]int) markup {
	if len(counts) == 0 {
		return ""
	}
	var options builder
	for _, value := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
	}) {
		options.add(`<option value="%s">%[1]s (%d)</option>`, value, counts[value])
	}
	return htmlf(`<select name="%s" aria-label="%[1]s"><option value="">Any %[1]s</option>%s</select>`, name, options.markup())
}

func (p *page) date(r *index.Record) string { return dateOf(p.Snapshot, p.Timeline, r) }

// dateOf returns a record's own date, else that of the commit that added it, else "".
func dateOf(s index.Snapshot, timeline *history.Timeline, r *index.Record) string {
	date := navigate.Date(s, r)
	if added := timeline.Dates(r).Added; date == "" && added.ID != "" {
		return history.Day(added)
	}
	return date
}
