package refactor_test

import (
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

var seeds = flag.Uint64("seeds", 15, "how many logs of each style TestRandomChanges generates")

const changesPerLog = 12

// TestRandomChanges checks that no sequence of changes loses a record, a relation or prose, or misdirects a reference.
func TestRandomChanges(t *testing.T) {
	applied := map[string]bool{}
	ran := uint64(0)
	names := slices.Sorted(maps.Keys(changes))
	for _, style := range slices.Sorted(maps.Keys(styles)) {
		for seed := range *seeds {
			t.Run(fmt.Sprintf("%s/%d", style, seed), func(t *testing.T) {
				ran++
				g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
				w := newWorkspace(t, g.workspace(style))
				before := survey(w)
				for range changesPerLog {
					name := pick(g, names...)
					change, err := w.apply(changes[name](g, w, pick(g, w.Records()...)))
					if err != nil {
						if !fairRefusal.MatchString(err.Error()) {
							t.Fatalf("%s: %v", name, err)
						}
						continue
					}
					after := survey(w)
					for fact, was := range before {
						if after[fact] != was {
							t.Errorf("%s was %q, and is %q", fact, was, after[fact])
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
	for _, name := range names {
		if filtered := ran < *seeds*uint64(len(styles)); !applied[name] && !filtered {
			t.Errorf("%s never changed anything", name)
		}
	}
}

var fairRefusal = regexp.MustCompile(`is already superseded|take that relation out|would not be read as a record in|return to its start|is not a status|` +
	`is taken by|already has number|do not differ by|is one record|name another markdown file|already exists`)

func owner() string { return "Platform" }

// changes each make a random plan that concerns a record.
var changes = map[string]func(*generator, *workspace, *index.Record) edit.Plan{
	"new": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
		return refactor.New(refactor.Spec{Title: g.title(), Kind: r.Kind(), Owner: owner()})
	},
	"succeed": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
		spec := refactor.Spec{Title: g.title(), Owner: owner(), Supersedes: []*index.Record{r}}
		if r.Kind() == record.Question {
			spec.Resolves, spec.Supersedes = spec.Supersedes, nil
		}
		return refactor.New(spec)
	},
	"status": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
		return refactor.Status(r, pick(g, "accepted", "rejected", "deprecated", "withdrawn"), owner)
	},
	"renumber": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
		return refactor.Renumber(r, 1+g.IntN(14))
	},
	"split by": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
		return refactor.SplitBy(r.File, pick(g, refactor.SplitKeys...))
	},
	"split": func(g *generator, w *workspace, r *index.Record) edit.Plan {
		to := pick(g, pick(g, w.Records()...).File.Path, pick(g, "decisions/more/extra.md", "decisions/part-2.md"))
		return refactor.Split(r.File, map[*index.Record]string{r: to, pick(g, r.File.Records...): to})
	},
	"sort":  func(_ *generator, _ *workspace, r *index.Record) edit.Plan { return refactor.Sort(r.File) },
	"index": func(_ *generator, w *workspace, _ *index.Record) edit.Plan { return refactor.Index(w.Logs()) },
	"rename heading": func(g *generator, w *workspace, r *index.Record) edit.Plan {
		h := pick(g, r.File.Headings...)
		if topic := topicTag.FindString(h.Text); topic != "" {
			return refactor.RenameHeading(r.File, h, pick(g, "Now ", "É: ")+topic)
		}
		if h.Text == "Status" { // another name would make it no field
			return refactor.RenameHeading(r.File, h, h.Text)
		}
		return refactor.RenameHeading(r.File, h, pick(g, "Why", "Context", "Notes"))
	},
	"move": func(g *generator, _ *workspace, r *index.Record) edit.Plan {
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

// survey returns what every change must preserve, in terms of tags. It reports links and findings that are errors.
func survey(w *workspace) map[string]string {
	facts := map[string]string{}
	name := func(r *index.Record) string {
		if r == nil {
			return "no record"
		}
		return string(r.Kind()) + " " + topicTag.FindString(r.Title)
	}
	for _, r := range w.Records() {
		facts["record "+name(r)] = "there"
		for _, edge := range w.Stated(r) {
			facts[fmt.Sprint(name(r), " ", edge.Type, " ", name(edge.To))] = "stated"
		}
	}
	for _, f := range w.Files() {
		text := w.text(f.Path)
		for _, at := range proseTag.FindAllStringIndex(text, -1) {
			facts["the home of "+text[at[0]:at[1]]] += name(f.RecordAt(at[0]))
		}
		for i := range f.Links {
			if m := refTag.FindStringSubmatch(text[:f.Links[i].Span.Start]); m != nil {
				facts["link "+m[1]] = name(w.Target(&f.Links[i])) + " at " + landing(w, &f.Links[i])
			}
		}
		for _, mention := range f.Mentions {
			if m := refTag.FindStringSubmatch(text[:mention.Span.Start]); m != nil {
				found, _ := w.Mentioned(f, mention)
				for _, r := range found {
					facts["mention "+m[1]] += name(r)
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
