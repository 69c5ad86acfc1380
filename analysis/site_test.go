package analysis_test

// Each txtar file in testdata/sites is a small site. Its comment gives the command that builds it
// into the folder "out", and the path that it is served under:
//
//	@build mkdocs build --site-dir out
//	@base /handbook/
//
// Links whose text is "link N" are on trial, each on a line of its own. Two sections hold what the
// real generator said, and testdata/sites/rebuild makes them again:
//
//	@verdicts  where each link led in the built pages
//	@changed   the diff of a fix, two headings' renames, a renumbering and a new record, after which none was dead
//
// A third, which go test -update rewrites, shows how much declog tells without a build:
//
//	@dead      what declog reports on each link that was dead

import (
	"cmp"
	"flag"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/markdown"
)

var generators = flag.String("generators", "", "build the sites with the generators in this folder, and rewrite their verdicts")

// verdicts give, by a link's text, the file that it leads to or one of the constants below.
type verdicts map[string]string

const (
	dead     = "dead"
	noAnchor = "no such anchor"
	served   = "served" // a file or a page with no markdown behind it
)

var numberedLink = regexp.MustCompile(`^link \d+$`)

func number(text string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(text, "link "))
	return n
}

func (v verdicts) String() string {
	var out strings.Builder
	for _, text := range slices.SortedFunc(maps.Keys(v), func(a, b string) int { return number(a) - number(b) }) {
		fmt.Fprintf(&out, "%s: %s\n", text, v[text])
	}
	return out.String()
}

type siteCase struct {
	name, path    string
	command, base string
	archive       *txtar.Archive
	files         files
}

func loadSite(t *testing.T, path string) *siteCase {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	c := &siteCase{name: strings.TrimSuffix(filepath.Base(path), ".txtar"), path: path, base: "/", archive: archive, files: files{}}
	for line := range strings.Lines(string(archive.Comment)) {
		switch directive, rest, _ := strings.Cut(strings.TrimSpace(line), " "); directive {
		case "@build":
			c.command = rest
		case "@base":
			c.base = rest
		}
	}
	for _, f := range archive.Files {
		if !isGolden(f) {
			c.files[f.Name] = string(f.Data)
		}
	}
	return c
}

func (c *siteCase) section(name string) *txtar.File {
	i := slices.IndexFunc(c.archive.Files, func(f txtar.File) bool { return f.Name == name })
	if i < 0 {
		i, c.archive.Files = len(c.archive.Files), append(c.archive.Files, txtar.File{Name: name})
	}
	return &c.archive.Files[i]
}

func (c *siteCase) save(t *testing.T, section, text string) {
	t.Helper()
	c.section(section).Data = []byte(text)
	if err := os.WriteFile(c.path, txtar.Format(c.archive), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestSites(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("..", "testdata", "sites", "*.txtar"))
	for _, path := range paths {
		c := loadSite(t, path)
		t.Run(c.name, func(t *testing.T) {
			if *generators != "" {
				c.save(t, "@verdicts", c.build(t, c.files).String())
			}
			built := verdicts{}
			for line := range strings.Lines(string(c.section("@verdicts").Data)) {
				text, verdict, _ := strings.Cut(strings.TrimSpace(line), ": ")
				built[text] = verdict
			}
			changed, diff := c.change(t, c.checkAgreement(t, built))
			if *generators != "" {
				for text, verdict := range c.build(t, changed) { // with the links that declog wrote
					if verdict == dead || verdict == noAnchor {
						t.Errorf("after the changes, %s: %s", text, verdict)
					}
				}
				if !t.Failed() {
					c.save(t, "@changed", diff)
				}
			}
			if differs := udiff.Unified("built", "got", string(c.section("@changed").Data), diff); differs != "" {
				t.Errorf("the changes are not those that were built; see testdata/sites/rebuild:\n%s", differs)
			}
		})
	}
}

// trials yields the numbered links of a workspace, each with the rule of the link finding on it, or "".
func trials(w *index.Workspace) iter.Seq2[*markdown.Link, string] {
	return func(yield func(*markdown.Link, string) bool) {
		for _, f := range w.Snapshot().Files() {
			findings := analysis.Check(w.Snapshot(), analysis.Env{Today: today}, f)
			for i := range f.Links {
				l, rule := &f.Links[i], ""
				for _, finding := range findings {
					if finding.Span == l.Dest {
						rule += finding.Rule.Name
					}
				}
				if numberedLink.MatchString(l.Text) && !yield(l, rule) {
					return
				}
			}
		}
	}
}

// checkAgreement holds declog to the built site on each link that works there. It returns the others.
func (c *siteCase) checkAgreement(t *testing.T, built verdicts) (unwanted []string) {
	t.Helper()
	w, seen, reported := c.files.open(t, analysis.Env{}), 0, verdicts{}
	for l, got := range trials(w) {
		seen++
		verdict := built[l.Text]
		if verdict == dead || verdict == noAnchor {
			if unwanted = append(unwanted, l.Text); !c.worksOnGitHub(l) {
				reported[l.Text] = l.Target + " " + cmp.Or(got, "passes")
				continue
			}
		} else if lead := w.Snapshot().Lead(l); verdict != served && w.Snapshot().Page(lead.Path) != w.Snapshot().File(verdict) && !slices.Equal(lead.Alike, []string{verdict}) {
			t.Errorf("%s, %s: declog follows it to %s, the site to %q", l.Text, l.Target, lead.Path, verdict)
		}
		if got != "" {
			t.Errorf("%s, %s: the site says %q, and declog reports %q", l.Text, l.Target, verdict, got)
		}
	}
	if seen != len(built) || seen == 0 {
		t.Errorf("declog sees %d links, and the site has %d", seen, len(built))
	}
	if *update {
		c.save(t, "@dead", reported.String())
	}
	if differs := udiff.Unified("want", "got", string(c.section("@dead").Data), reported.String()); differs != "" {
		t.Errorf("the findings on dead links differ:\n%s", differs)
	}
	return unwanted
}

func (c *siteCase) worksOnGitHub(l *markdown.Link) bool {
	text, exists := c.files[l.Literal()]
	doc, _ := markdown.Parse(l.Literal(), text)
	_, hasAnchor := doc.Anchor(l.Fragment)
	return l.Notation == markdown.URL && exists && (l.Fragment == "" || hasAnchor)
}

// change runs the safe fixes, takes out the links that were dead, and then renames a heading, and
// renumbers and adds a record. It returns the files, and a diff of all that declog did.
func (c *siteCase) change(t *testing.T, unwanted []string) (now files, diff string) {
	t.Helper()
	env := analysis.Env{Today: today}
	sweep := fixAll(c.files.open(t, env), env)
	now, diff = c.files.after(sweep.Change), sweep.Diff()
	for l := range trials(now.open(t, env)) {
		if slices.Contains(unwanted, l.Text) {
			now[l.From()] = regexp.MustCompile(`(?m)^See \[`+l.Text+`\].*\n`).ReplaceAllString(now[l.From()], "")
		}
	}
	heading := func(old, text string) func(*index.Record) edit.Plan {
		return func(r *index.Record) edit.Plan {
			i := slices.IndexFunc(r.File.Headings, func(h markdown.Heading) bool { return h.Text == old })
			return refactor.RenameHeading(r.File, r.File.Headings[i], text)
		}
	}
	for _, plan := range []func(*index.Record) edit.Plan{
		heading("Context", "1. Why & when?"),
		heading("Cost & benefit", "Price / value"),
		func(r *index.Record) edit.Plan { return refactor.Renumber(r, 7) },
		func(r *index.Record) edit.Plan {
			return refactor.New(refactor.Spec{Title: "Cache: less", Amends: []*index.Record{r}, Status: "accepted"})
		},
	} {
		s := now.open(t, env).Snapshot()
		change, err := edit.Build(s, today, "", plan(second(s)))
		if err != nil {
			t.Fatal(err)
		}
		now, diff = now.after(change), diff+change.Diff()
	}
	for l, rule := range trials(now.open(t, env)) {
		if rule != "" {
			t.Errorf("after the changes, %s, %s: %s", l.Text, l.Target, rule)
		}
	}
	return now, changedLines(diff)
}

// second returns the record that the changes are made to, whatever its number.
func second(s index.Snapshot) *index.Record {
	records := s.Records()
	return records[slices.IndexFunc(records, func(r *index.Record) bool { return r.Title == "Cache reads" })]
}

// changedLines leaves out a diff's context.
func changedLines(diff string) string {
	return regexp.MustCompile(`(?m)^(?:[ @]|diff |--- ).*\n`).ReplaceAllString(diff, "")
}
