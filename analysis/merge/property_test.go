package merge_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"declog/analysis"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var seeds = flag.Int("seeds", 2, "how many pairs of branches to try, for each form of log and way to join them")

// hardSeeds are always tried. In each, a later commit of a rebase meets a record that has been renumbered.
var hardSeeds = map[string][]int{"numbers/rebase": {3, 6, 7}, "files/rebase": {8}, "folders/rebase": {3}, "rows/rebase": {4}, "newest first/rebase": {12}, "sections/rebase": {11}}

// logs write the records that a history starts with. Each has a title "topicN", and a line with "wordingN".
var logs = map[string]func(files map[string]string, n int){
	"sections": func(files map[string]string, n int) {
		id, status := fmt.Sprint("D-", n), "Accepted"
		if n > 4 {
			id, status = fmt.Sprint("Q-", n-4), "Open"
		}
		file := "decisions/" + map[byte]string{'D': "decisions.md", 'Q': "questions.md"}[id[0]]
		files[file] += map[bool]string{true: "# Log\n", false: "\n---\n"}[files[file] == ""]
		files[file] += fmt.Sprintf("\n### %s: topic%d\n\n- **Date:** 2026-01-02\n- **Status:** %s\n- **Decision:** We go by wording%d.\n", id, n, status, n)
		files["decisions/README.md"] += map[int]string{1: "# Index\n\n", 5: "\n## Questions\n\n"}[n]
		files["decisions/README.md"] += fmt.Sprintf("- [%s: topic%d](%s#%s-topic%d)\n", id, n, strings.TrimPrefix(file, "decisions/"), strings.ToLower(id), n)
	},
	"items": func(files map[string]string, n int) {
		files[".declog.yaml"] = "logs: [{path: LOG.md, form: item}]\n"
		files["LOG.md"] += map[int]string{1: "# Log\n\n"}[n]
		files["LOG.md"] += fmt.Sprintf("- D-%d: topic%d\n  - Date: 2026-01-02\n  - Status: Accepted\n  - Decision: We go by wording%d.\n", n, n, n)
	},
	"newest first": func(files map[string]string, n int) {
		section := fmt.Sprintf("\n## D-%d: topic%d\n\nDate: 2026-01-02\nStatus: Accepted\n\nWe go by wording%d.\n", n, n, n)
		files["DECISIONS.md"] = "# Decisions\n" + section + strings.TrimPrefix(files["DECISIONS.md"], "# Decisions\n")
	},
	"rows": func(files map[string]string, n int) {
		files["DECISIONS.md"] += map[int]string{1: "# Decisions\n\n| ID | Date | Decision | Status | Notes |\n|---|---|---|---|---|\n"}[n]
		files["DECISIONS.md"] += fmt.Sprintf("| D-%03d | 2026-01-02 | topic%d | Accepted | We go by wording%d. |\n", n, n, n)
	},
	"files":   nygard("%04[1]d-topic%[1]d.md"),
	"numbers": nygard("%04d.md"),
	"folders": nygard("%04[1]d-topic%[1]d/README.md"),
	"front matter": func(files map[string]string, n int) {
		files[fmt.Sprintf("adr/adr-%04d-topic%d.md", n, n)] = fmt.Sprintf(
			"---\nadr: %04d\nstatus: accepted\ndate: 2026-01-02\nowner: Ann\n---\n\n# ADR-%04[1]d: topic%[1]d\n\n## Context\n\nWhy.\n\n## Decision\n\nWe go by wording%[1]d.\n", n)
	},
}

func nygard(name string) func(map[string]string, int) {
	return func(files map[string]string, n int) {
		file := fmt.Sprintf(name, n)
		files["adr/"+file] = fmt.Sprintf("# %d. topic%[1]d\n\nDate: 2026-01-02\n\n## Status\n\nAccepted\n\n## Context\n\nWhy.\n\n## Decision\n\nWe go by wording%[1]d.\n", n)
		files["adr/README.md"] += map[int]string{1: "# Decisions\n\n| ADR | Title | Status |\n|---|---|---|\n"}[n]
		files["adr/README.md"] += fmt.Sprintf("| [%04d](%s) | topic%[1]d | Accepted |\n", n, file)
	}
}

// A history is two branches of random work. Each citation follows a tag "refN", so that it can be found again.
type history struct {
	repo
	*rand.Rand
	newline string
	tags    int
	meant   map[string]string // the title that each citation's author meant
	// touched counts the sides that changed a thing, such as "the status of topic2".
	touched map[string]map[string]bool
}

func (h *history) tag(kind string) string {
	h.tags++
	return fmt.Sprint(kind, h.tags)
}

func (h *history) touch(side, what string, r *index.Record) {
	if h.touched[what+r.Title] == nil {
		h.touched[what+r.Title] = map[string]bool{}
	}
	h.touched[what+r.Title][side] = true
}

func (h *history) bothTouched(what string) bool {
	for thing, sides := range h.touched {
		if strings.HasPrefix(thing, what) && len(sides) == 2 {
			return true
		}
	}
	return false
}

func (h *history) cite(from string, r *index.Record) string {
	ref := h.tag("ref")
	if h.meant[ref] = r.Title; record.IsMarkdown(from) && (r.Form.OwnsFile() || r.Form.HasHeading()) && h.IntN(2) == 0 {
		return fmt.Sprintf("%s [%s](%s)", ref, r.Label, strings.TrimSuffix(markdown.Relative(from, r.File.Path)+"#"+r.Slug, "#"))
	}
	return ref + " " + r.Label
}

func (h *history) insert(file string, at int, text string) {
	old := h.read(file)
	h.write(file, old[:at]+strings.ReplaceAll(text, "\n", h.newline)+old[at:])
}

// change makes one random change. One that declog refuses, such as superseding what has ended, is no change.
func (h *history) change(side string) {
	s := h.open(nil)
	records := s.Records()
	pick := func() *index.Record { // often a new one
		if fresh := slices.DeleteFunc(slices.Clone(records), func(r *index.Record) bool { return len(r.Title) < len("topic100") }); len(fresh) > 0 && h.IntN(2) == 0 {
			return fresh[h.IntN(len(fresh))]
		}
		return records[h.IntN(len(records))]
	}
	r, spec := pick(), refactor.Spec{Title: h.tag("topic"), Owner: "Ann", Status: "accepted"}
	switch h.IntN(9) {
	case 0:
		if r.Kind() == record.Question {
			spec.Kind, spec.Status = record.Question, ""
		}
		_, err := h.apply(s, refactor.New(spec))
		h.must(err)
	case 1, 2:
		if spec.Supersedes = []*index.Record{r}; r.Kind() == record.Question {
			spec.Supersedes, spec.Resolves = nil, spec.Supersedes
		}
		if _, err := h.apply(s, refactor.New(spec)); err == nil {
			h.touch(side, "status", r)
			h.touch(side, "successor", r)
		}
	case 3:
		spec.Amends = []*index.Record{r}
		if _, err := h.apply(s, refactor.New(spec)); err == nil && r.Form.HasColumns() { // a row has one cell for both
			h.touch(side, "status", r)
			h.touch(side, "wording", r)
		}
	case 4:
		if _, err := h.apply(s, refactor.Status(r, "deprecated", func() string { return "Ann" })); err == nil {
			h.touch(side, "status", r)
		}
	case 5:
		if at := strings.Index(r.Span.In(h.read(r.File.Path)), "wording"); at >= 0 {
			h.insert(r.File.Path, r.Span.Start+at, h.cite(r.File.Path, pick())+" and ")
			h.touch(side, "wording", r)
			h.touch(side, "rewording", r)
		}
	case 6:
		if doc, err := s.Document(r.File); err == nil && !r.Form.HasColumns() {
			h.insert(r.File.Path, refactor.Extent(doc, r.Record).End, "\n\nSee "+h.cite(r.File.Path, pick())+".")
		}
	default:
		function := fmt.Sprintf("func %s%d() {}", side, h.IntN(2))
		h.insert("code.go", strings.Index(h.read("code.go"), function), "// See "+h.cite("code.go", r)+".\n")
	}
}

// A state is what a commit says, in terms that renumbering does not change.
type state struct {
	lines, facts, findings map[string]int
}

var (
	numbers   = regexp.MustCompile(`\b\d+\b`)
	citations = regexp.MustCompile(`\b(ref\d+) `)
)

func (h *history) state() state {
	s, st := h.open(nil), state{map[string]int{}, map[string]int{}, map[string]int{}}
	for _, file := range s.Paths() {
		for line := range strings.Lines(h.read(file)) {
			// Two sides may change one row, or add to one list, so those are held piece by piece.
			for piece := range strings.FieldsFuncSeq(numbers.ReplaceAllString(line, "N"), func(r rune) bool { return strings.ContainsRune("|,:[]*\r\n", r) }) {
				st.lines[strings.TrimSpace(piece)]++
			}
		}
	}
	for _, r := range s.Records() {
		st.facts[fmt.Sprint(r.Title, " is ", r.Status.Meaning)]++
		for _, e := range s.Stated(r) {
			st.facts[fmt.Sprint(r.Title, " ", e.Type, " ", e.To.Title)]++
		}
	}
	for _, f := range analysis.Check(s, analysis.Env{Today: today}, s.Files()...) {
		if f.Rule.Name != "cites-superseded" { // one side may end what the other cites
			st.findings[f.Rule.Name]++
		}
	}
	return st
}

func (h *history) checkCitations() {
	s, left := h.open(nil), maps.Clone(h.meant)
	for _, f := range s.Files() {
		text := h.read(f.Path)
		for _, m := range citations.FindAllStringSubmatchIndex(text, -1) {
			ref := text[m[2]:m[3]]
			found, _ := s.Lookup(f, record.FindMentions(text, source.Range(m[1], len(text)))[0].ID)
			if l := f.LinkAt(m[1] + 1); l != nil && !slices.Contains(found, s.Target(l)) {
				h.Errorf("%s: the link at %s does not lead to the record that it names", f.Path, ref)
			}
			if len(found) != 1 || found[0].Title != left[ref] {
				h.Errorf("%s: %s does not lead to %s, or is there twice", f.Path, ref, h.meant[ref])
			}
			delete(left, ref)
		}
	}
	if len(left) > 0 {
		h.Errorf("these citations are lost: %v", left)
	}
}

// join runs a git command to its end, as a user would. It returns the conflicts that stop it.
func (h *history) join(command ...string) []string {
	for _, stopped := h.try(command...); ; _, stopped = h.try(command[0], "--continue") {
		change, out := h.finish()
		h.Log(change.Diff(), change.Notes)
		if again, _ := h.finish(); len(again.Files) > 0 {
			h.Fatalf("a second run changes more:\n%s", again.Diff())
		}
		if out.Conflicts != nil {
			return out.Conflicts
		}
		if len(out.Resolved) > 0 {
			h.git(append([]string{"add", "--"}, out.Resolved...)...)
		}
		if left := h.git("ls-files", "--modified", "--others"); left != "" {
			h.Fatalf("it did not say to add %s", left)
		}
		if stopped == nil {
			return nil
		} else if len(out.Resolved) == 0 {
			h.Fatalf("git is stuck: %s", h.git("status"))
		}
	}
}

func TestRandomBranches(t *testing.T) {
	joins := map[string][]string{"merge": {"main", "merge", "topic"}, "merge back": {"topic", "merge", "main"}, "rebase": {"topic", "rebase", "main"}}
	for form, write := range logs {
		for name, join := range joins {
			for seed := range max(*seeds, 100) {
				if seed >= *seeds && !slices.Contains(hardSeeds[form+"/"+name], seed) {
					continue
				}
				t.Run(fmt.Sprint(form, "/", name, "/", seed), func(t *testing.T) {
					t.Parallel()
					tryBranches(t, rand.New(rand.NewPCG(uint64(seed), uint64(len(form)<<8+len(name)))), write, join)
				})
			}
		}
	}
}

func tryBranches(t *testing.T, random *rand.Rand, write func(map[string]string, int), join []string) {
	h := &history{Rand: random, newline: []string{"\n", "\n", "\r\n"}[random.IntN(3)], tags: 100, meant: map[string]string{}, touched: map[string]map[string]bool{}}
	files := map[string]string{"code.go": "package code\n\nfunc main0() {}\n\nfunc topic0() {}\n\nfunc main1() {}\n\nfunc topic1() {}\n"}
	for n := 1; n <= 7; n++ {
		write(files, n)
	}
	for file, text := range files {
		files[file] = strings.ReplaceAll(text, "\n", h.newline)
	}
	h.repo = newRepo(t, files)
	h.git("branch", "topic")
	fork, tips, numbered := h.state(), map[string]state{}, map[string]record.ID{}
	for _, side := range []string{"topic", "main"} {
		h.git("checkout", side)
		for range 1 + h.IntN(3) {
			for range 1 + h.IntN(3) {
				h.change(side)
			}
			h.commit()
		}
		tips[side] = h.state()
	}
	for _, r := range h.open(nil).Records() {
		numbered[r.Title] = r.ID
	}
	h.git("checkout", join[0])
	conflicts := h.join(join[1:]...)
	switch {
	case conflicts != nil && !h.bothTouched("status") && !h.bothTouched("wording"):
		t.Fatalf("a false conflict: %v\n%s", conflicts, h.git("diff"))
	case conflicts != nil:
		return
	case h.bothTouched("rewording") || h.bothTouched("successor"):
		t.Fatalf("a true conflict is not reported: %v", h.touched)
	}
	merged := h.state()
	for _, tip := range tips {
		for line, n := range tip.lines {
			if n > fork.lines[line] && merged.lines[line] == 0 {
				t.Errorf("%q is lost", line)
			}
		}
		for fact := range tip.facts {
			if fork.facts[fact] == 0 && merged.facts[fact] == 0 {
				t.Errorf("it no longer holds that %s", fact)
			}
		}
	}
	for rule, n := range merged.findings {
		if n > tips["main"].findings[rule]+tips["topic"].findings[rule] {
			t.Errorf("%s has new findings", rule)
		}
	}
	for _, r := range h.open(nil).Records() {
		if id, ok := numbered[r.Title]; ok && id != r.ID {
			t.Errorf("%s, which is on main, is now %s", r.Title, r.Label)
		}
	}
	h.checkCitations()
}
