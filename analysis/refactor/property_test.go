package refactor_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var seeds = flag.Uint64("seeds", 20, "how many logs of each style TestRandomChanges generates")

const changesPerLog = 14

// TestRandomChanges runs every refactoring and every safe fix on generated logs. It fails on any difference in a
// record's section, id, state, relations or words, or in where a reference leads, that the change did not set out to make.
func TestRandomChanges(t *testing.T) {
	applied := map[string]bool{}
	ran := uint64(0)
	names := slices.Concat(slices.Sorted(maps.Keys(changes)), slices.Sorted(maps.Keys(faults)))
	for _, style := range slices.Sorted(maps.Keys(styles)) {
		for seed := range *seeds {
			t.Run(fmt.Sprintf("%s/%d", style, seed), func(t *testing.T) {
				ran++
				g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
				w := newWorkspace(t, g.workspace(style))
				before := survey(w)
				for range changesPerLog {
					name, r := pick(g, names...), pick(g, w.Records()...)
					g.intended = nil
					change, err := g.change(w, name, r, applied)
					if err != nil {
						if !fairRefusal.MatchString(err.Error()) {
							t.Fatalf("%s: %v", name, err)
						}
						continue
					}
					after := survey(w)
					for _, fact := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
						if after[fact] != before[fact] && !g.intends(fact, before) {
							t.Errorf("%s was %q, and is %q", fact, before[fact], after[fact])
						}
					}
					if t.Failed() {
						t.Fatalf("after %s:\n%s", name, change.Diff())
					}
					before, applied[name] = after, applied[name] || len(change.Files) > 0
				}
			})
		}
	}
	for _, rule := range analysis.Rules() {
		if rule.Category == analysis.Mechanical {
			names = append(names, rule.Name)
		}
	}
	for _, name := range names {
		if filtered := ran < *seeds*uint64(len(styles)); !applied[name] && !filtered {
			t.Errorf("%s never changed anything", name)
		}
	}
}

// change makes a refactoring, or else makes a fault and applies the safe fixes, whose rules it adds to applied.
func (g *generator) change(w *workspace, name string, r *index.Record, applied map[string]bool) (edit.Change, error) {
	if plan := changes[name]; plan != nil {
		return w.apply(plan(g, w, r))
	}
	if change, err := w.apply(faults[name](g, w, r)); err != nil {
		return change, err
	}
	g.intendRelations(w, w.Records()...)
	out := analysis.FixAll(w.live, analysis.Env{Today: today}, func(string) bool { return true }, func(analysis.Finding) bool { return true })
	for rule := range out.Fixed {
		applied[rule.Name] = true
	}
	w.write(out.Change)
	return out.Change, errors.Join(out.Errors...)
}

// A fact is one thing that is true of a record, of two, or of a reference.
type fact struct{ aspect, of, other string }

// intend notes that the change sets out to alter an aspect of records.
func (g *generator) intend(aspect string, records ...*index.Record) {
	for _, r := range records {
		g.intended = append(g.intended, fact{aspect, nameOf(r), ""})
	}
}

// intendRelations notes that the relations which records state may be stated back, and end what they supersede or resolve.
func (g *generator) intendRelations(w *workspace, records ...*index.Record) {
	for _, r := range records {
		for _, edge := range w.Stated(r) {
			g.intended = append(g.intended, fact{string(edge.Type.Inverse()), nameOf(edge.To), nameOf(r)})
			if edge.Type == record.Supersedes || edge.Type == record.Resolves {
				g.intend("state", edge.To)
			}
		}
	}
}

var newRecord = fact{aspect: "a new record"}

func (g *generator) intends(f fact, before map[fact]string) bool {
	isNew := func(name string) bool { return strings.Contains(name, "topic") && before[fact{"id", name, ""}] == "" }
	return slices.Contains(g.intended, f) || slices.Contains(g.intended, newRecord) && (isNew(f.of) || isNew(f.other))
}

// faults each make a plan that leaves a log with something for a safe fix to mend.
var faults = map[string]func(*generator, *workspace, *index.Record) edit.Plan{
	"trailing space": rewriting(`(?m)\.(\r?)$`, ". $1"),
	"dead anchor":    rewriting(`(#[dq]-\d+)-[^)]*\)`, "$1-old)"),
	"dead path":      rewriting(`(ref\d+ \[[^\]]*\]\([^)#]*)\.md\)`, "$1)"),
	"missing entry": func(_ *generator, w *workspace, _ *index.Record) edit.Plan {
		return func(d *edit.Draft) error {
			if f := w.File("adr/README.md"); f != nil && len(f.Listings) == 1 && len(f.Listings[0].Entries) > 3 && f.Records == nil && len(f.Log.Series) == 1 {
				lines := f.Listings[0].Entries[1].Lines
				d.Replace(f.Path, source.Range(lines.Start, source.NextLine(d.Text(f.Path), lines.End)), "")
			}
			return nil
		}
	},
	"one side": func(g *generator, w *workspace, r *index.Record) edit.Plan {
		to, relation := pick(g, w.Records()...), record.Supersedes
		switch {
		case to == r || r.Form.HasColumns() || r.Kind() == record.Question || r.Kind() == record.RFC || len(w.Edges(to)) > 0 || len(w.Edges(r)) > 0:
			return func(*edit.Draft) error { return nil }
		case to.Kind() == record.Question:
			relation = record.Resolves
		case to.Kind() == record.RFC:
			relation = record.FromRFC
		}
		g.intended = append(g.intended, fact{string(relation), nameOf(r), nameOf(to)})
		return func(d *edit.Draft) error {
			refactor.Link{From: r, To: to, Type: relation}.State(d)
			return nil
		}
	},
}

// rewriting replaces a pattern in a record's file.
func rewriting(pattern, with string) func(*generator, *workspace, *index.Record) edit.Plan {
	return func(_ *generator, w *workspace, r *index.Record) edit.Plan {
		return func(d *edit.Draft) error {
			text := w.text(r.File.Path)
			d.Replace(r.File.Path, source.Range(0, len(text)), regexp.MustCompile(pattern).ReplaceAllString(text, with))
			return nil
		}
	}
}

var fairRefusal = regexp.MustCompile(`is already superseded|take that relation out|would not be read as a record in|return to its start|is not a status|` +
	`is taken by|already has number|do not differ by|is one record|name another markdown file|already exists`)

func owner() string { return "Platform" }

// changes each make a random plan that concerns a record.
var changes = map[string]func(*generator, *workspace, *index.Record) edit.Plan{
	"new": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
		g.intended = append(g.intended, newRecord)
		return refactor.New(refactor.Spec{Title: g.title(), Kind: r.Kind(), Owner: owner()})
	},
	"succeed": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
		g.intended = append(g.intended, newRecord)
		g.intend("state", r)
		spec := refactor.Spec{Title: g.title(), Owner: owner(), Supersedes: []*index.Record{r}}
		if r.Kind() == record.Question {
			spec.Resolves, spec.Supersedes = spec.Supersedes, nil
		}
		return refactor.New(spec)
	},
	"status": func(g *generator, w *workspace, r *index.Record) edit.Plan {
		if g.intend("state", r); r.Kind() == record.RFC {
			g.intended = append(g.intended, newRecord)
		}
		g.intendRelations(w, r)
		return refactor.Status(r, pick(g, "accepted", "rejected", "deprecated", "withdrawn"), owner)
	},
	"renumber": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
		g.intend("id", r)
		return refactor.Renumber(r, 1+g.IntN(14))
	},
	"split by": func(g *generator, w *workspace, r *index.Record) edit.Plan {
		by := pick(g, refactor.SplitKeys...)
		g.intend("section", slices.Collect(maps.Keys(refactor.Parts(w.Snapshot, r.File, by)))...)
		return refactor.SplitBy(r.File, by)
	},
	"split": func(g *generator, w *workspace, r *index.Record) edit.Plan {
		to := pick(g, pick(g, w.Records()...).File.Path, pick(g, "decisions/more/extra.md", "decisions/part-2.md"))
		other := pick(g, r.File.Records...)
		g.intend("section", r, other)
		return refactor.Split(r.File, map[*index.Record]string{r: to, other: to})
	},
	"sort":  func(_ *generator, _ *workspace, r *index.Record) edit.Plan { return refactor.Sort(r.File) },
	"index": func(_ *generator, w *workspace, _ *index.Record) edit.Plan { return refactor.Index(w.Logs()) },
	"rename heading": func(g *generator, w *workspace, r *index.Record) edit.Plan {
		h := pick(g, r.File.Headings...)
		if topic := topicTag.FindString(h.Text); topic != "" {
			g.intended = append(g.intended, fact{"title", nameOf(r.File.RecordAt(h.TextSpan.Start)), ""})
			return refactor.RenameHeading(r.File, h, pick(g, "Now ", "É: ")+topic)
		}
		if h.Text == "Status" { // another name would make it no field
			return refactor.RenameHeading(r.File, h, h.Text)
		}
		return refactor.RenameHeading(r.File, h, pick(g, "Why", "Context", "Notes"))
	},
	"move": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
		g.intend("section", r.File.Records...)
		dir, name := path.Split(r.File.Path)
		if g.IntN(3) == 0 && r.Form != record.WholeFile {
			return refactor.Move(r.File.Path, dir+"old plans/"+name)
		}
		return refactor.Move(r.File.Path, dir+record.Stem(name)+pick(g, "-again", " (b)")+".md")
	},
}

var (
	topicTag = regexp.MustCompile(`topic\d+`)
	proseTag = regexp.MustCompile(`prose\d+`)
	refTag   = regexp.MustCompile(`(ref\d+) $`)
)

func nameOf(r *index.Record) string {
	if r == nil {
		return "no record"
	}
	return string(r.Kind()) + " " + topicTag.FindString(r.Title)
}

// survey returns what a workspace means, in terms of tags. It reports links and findings that are errors.
func survey(w *workspace) map[fact]string {
	facts := map[fact]string{}
	for _, r := range w.Records() {
		section, home := 0, r.File.Path
		if r.Form.OwnsFile() {
			home = path.Dir(home)
		}
		for _, h := range r.File.Headings {
			if holder := r.File.RecordAt(h.TextSpan.Start); h.Span.Start < r.Span.Start && h.Level == 2 && (holder == nil || holder.Heading != h.Span) {
				section++
			}
		}
		for aspect, value := range map[string]string{
			"id": r.Label, "title": r.Title, "section": fmt.Sprint(home, " ", section), "state": fmt.Sprint(r.State(), " ", r.Status.Meaning), "words": wordsOf(w, r),
		} {
			facts[fact{aspect, nameOf(r), ""}] = value
		}
		for _, edge := range w.Stated(r) {
			facts[fact{string(edge.Type), nameOf(r), nameOf(edge.To)}] = fmt.Sprint("stated, in part: ", edge.Partial)
		}
	}
	for _, f := range w.Files() {
		text := w.text(f.Path)
		for _, at := range proseTag.FindAllStringIndex(text, -1) {
			facts[fact{"home", text[at[0]:at[1]], ""}] += nameOf(f.RecordAt(at[0]))
		}
		for i := range f.Links {
			if m := refTag.FindStringSubmatch(text[:f.Links[i].Span.Start]); m != nil {
				facts[fact{"link", m[1], ""}] = nameOf(w.Target(&f.Links[i])) + " at " + landing(w, &f.Links[i])
			}
		}
		for _, mention := range f.Mentions {
			if m := refTag.FindStringSubmatch(text[:mention.Span.Start]); m != nil {
				found, _ := w.Mentioned(f, mention)
				for _, r := range found {
					facts[fact{"mention", m[1], ""}] += nameOf(r)
				}
			}
		}
		if crlf := strings.Count(text, "\r\n"); crlf > 0 && crlf != strings.Count(text, "\n") || strings.LastIndex(text, source.BOM) > 0 {
			w.t.Errorf("%s has mixed line ends, or a stray BOM: %q", f.Path, text)
		}
	}
	for _, f := range analysis.Check(w.Snapshot, analysis.Env{Today: today}, w.Files()...) {
		if slices.Contains(soundness, f.Rule.Name) {
			w.t.Errorf("%s: %s: %s", f.Path, f.Rule.Name, f.Message)
		}
	}
	return facts
}

var destination = regexp.MustCompile(`\]\([^)]*\)`)

// wordsOf returns a record's words, but for its headings, its status, its relations and the destinations of its links.
func wordsOf(w *workspace, r *index.Record) string {
	text := []byte(w.text(r.File.Path))
	blank := func(span source.Span) { copy(text[span.Start:span.End], strings.Repeat(" ", span.Len())) }
	for _, h := range r.File.Headings {
		blank(h.Span)
	}
	for _, f := range r.Fields {
		if f.Key == record.StatusKey || record.RelationType(f.Key).Inverse() != "" {
			blank(f.Name)
			blank(f.Value)
		}
	}
	for _, claim := range r.Relations {
		blank(claim.Phrase)
		blank(claim.Target.Span)
	}
	return strings.Join(record.Words(destination.ReplaceAllString(r.Span.In(string(text)), " ")), " ")
}

// soundness are the rules that a generated log passes, and must go on passing.
var soundness = []string{"broken-link", "anchor-drift", "duplicate-id", "id-mismatch", "unknown-record", "invalid-field", "index-drift"}

// landing returns the first prose that a reader sees after following a link.
func landing(w *workspace, l *markdown.Link) string {
	page := w.Page(l.File)
	if page == nil {
		return "no file"
	}
	offset, _ := w.Anchor(page, l.Fragment)
	return proseTag.FindString(w.text(page.Path)[offset:])
}
