package refactor_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"declog/analysis/edit"
	"declog/analysis/refactor"
)

type files = map[string]string

// expect applies a plan, and checks that the files in want, and no others, have changed.
func expect(t *testing.T, w *workspace, plan edit.Plan, want files) {
	t.Helper()
	change, err := w.apply(plan)
	w.must(err)
	for _, f := range change.Files {
		if !slices.Contains(slices.Collect(maps.Values(want)), f.After()) && len(f.Edits) > 0 {
			t.Errorf("%s changed to:\n%s", f.Path, f.After())
		}
	}
	for file, text := range want {
		if got := w.text(file); got != text {
			t.Errorf("%s is:\n%q\nwant:\n%q", file, got, text)
		}
	}
}

func TestRenameHeading(t *testing.T) {
	const log = "## D-1: Queue\n\n### Why\n\n## D-2: Cache\n\n### Why\n\n## D-3: Logs\n\n### Why\n"
	const links = "[a](DECISIONS.md#why) [b](DECISIONS.md#why-1) [c][] [d](DECISIONS.md#d-2-cache)\n\n[c]: DECISIONS.md#why-2\n"
	for _, test := range []struct {
		name       string
		heading    int
		text       string
		log, links []string // old and new text, in pairs
		refusal    string
	}{
		{
			name: "later suffixes shift down", heading: 1, text: "Reasons",
			log:   []string{"Queue\n\n### Why", "Queue\n\n### Reasons"},
			links: []string{"#why-2", "#why-1", "#why-1", "#why", "#why", "#reasons"},
		},
		{
			name: "a record keeps its id", heading: 2, text: "Cache `Größe` 🚀",
			log:   []string{"D-2: Cache", "D-2: Cache `Größe` 🚀"},
			links: []string{"#d-2-cache", "#d-2-cache-größe-"},
		},
		{
			name: "the id may be given", heading: 2, text: "D-2 — Store",
			log:   []string{"D-2: Cache", "D-2 — Store"},
			links: []string{"#d-2-cache", "#d-2--store"},
		},
		{name: "another id", heading: 2, text: "D-9: Cache", refusal: "changes the id of D-2"},
		{name: "two lines", heading: 1, text: "a\nb", refusal: "one line of text"},
	} {
		t.Run(test.name, func(t *testing.T) {
			w := newWorkspace(t, files{"DECISIONS.md": log, "README.md": links})
			f := w.File("DECISIONS.md")
			plan := refactor.RenameHeading(f, f.Headings[test.heading], test.text)
			if test.refusal != "" {
				expectRefusal(t, w, plan, test.refusal)
				return
			}
			expect(t, w, plan, files{
				"DECISIONS.md": strings.NewReplacer(test.log...).Replace(log),
				"README.md":    strings.NewReplacer(test.links...).Replace(links),
			})
		})
	}
}

func TestRenameHeadingToARepeat(t *testing.T) {
	w := newWorkspace(t, files{
		"docs/README.md": "# How\r\n\r\nWhy\r\n---\r\n\r\n[a](#how) [b](#why)\r\n",
		"README.md":      "[a](docs/#how) <a href=\"/docs/README.md#why\">b</a>\n",
	})
	f := w.File("docs/README.md")
	expect(t, w, refactor.RenameHeading(f, f.Headings[0], "Why"), files{
		"docs/README.md": "# Why\r\n\r\nWhy\r\n---\r\n\r\n[a](#why) [b](#why-1)\r\n",
		"README.md":      "[a](docs/#why) <a href=\"/docs/README.md#why-1\">b</a>\n",
	})
}

func expectRefusal(t *testing.T, w *workspace, plan edit.Plan, reason string) {
	t.Helper()
	if _, err := w.apply(plan); err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got error %v, want one with %q", err, reason)
	}
}

var linked = files{
	"README.md":             "[log](adr/) [0001-queue.md](./adr/0001-queue.md#queue) [root](/adr/0002-cache.md)\n",
	"adr/0001-queue.md":     "---\nstatus: superseded\nsuperseded_by: 0002-cache\n---\n# Queue\n\n![flow](img/flow.svg) [home](../README.md) [top](#queue)\n",
	"adr/0002-cache.md":     "---\nstatus: accepted\nsupersedes: [\"0001-queue\"]\nsee: 0001-queue.md\n---\n# Cache\n\n[queue](0001-queue.md)\n",
	"adr/img/flow.svg":      "<svg/>\n",
	"adr-notes/meetings.md": "[home](../README.md)\n",
}

// replaced returns a file of linked with each old text replaced by the new one after it.
func replaced(file string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(linked[file])
}

func TestMove(t *testing.T) {
	for _, test := range []struct {
		name, from, to string
		want           files
	}{
		{"a record's stem", "adr/0001-queue.md", "adr/0001-one-queue.md", files{
			"README.md":             replaced("README.md", "0001-queue", "0001-one-queue"),
			"adr/0001-one-queue.md": linked["adr/0001-queue.md"],
			"adr/0002-cache.md":     replaced("adr/0002-cache.md", "0001-queue", "0001-one-queue"),
		}},
		{"a record's folder", "adr/0001-queue.md", "adr/old plans/0001-queue.md", files{
			"README.md":                   replaced("README.md", "./adr/", "./adr/old%20plans/"),
			"adr/old plans/0001-queue.md": replaced("adr/0001-queue.md", "img/", "../img/", "../README", "../../README"),
			"adr/0002-cache.md":           replaced("adr/0002-cache.md", "(0001", "(old%20plans/0001"),
		}},
		{"an image", "adr/img/flow.svg", "img/flow (old).svg", files{
			"adr/0001-queue.md": replaced("adr/0001-queue.md", "img/flow.svg", "../img/flow%20%28old%29.svg"),
		}},
		{"a folder", "adr", "docs/adr", files{
			"README.md":              replaced("README.md", "adr/", "docs/adr/"),
			"docs/adr/0001-queue.md": replaced("adr/0001-queue.md", "../README", "../../README"),
			"docs/adr/0002-cache.md": linked["adr/0002-cache.md"],
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			expect(t, newWorkspace(t, linked), refactor.Move(test.from, test.to), test.want)
		})
	}
}

func TestMoveRefuses(t *testing.T) {
	w := newWorkspace(t, linked)
	expectRefusal(t, w, refactor.Move("adr/0001-queue.md", "adr/0002-cache.md"), "already exists")
	expectRefusal(t, w, refactor.Move("adr/0001-queue.md", "../queue.md"), "outside the workspace")
	expectRefusal(t, w, refactor.Move("adr", "adr/old"), "cannot be moved")
	expectRefusal(t, w, refactor.Move("gone.md", "here.md"), "does not exist")
}

func TestFollowEditsWithoutMoving(t *testing.T) {
	moves := map[string]string{"adr/0001-queue.md": "adr/old/0001-queue.md", "adr/0002-cache.md": "adr/old/0002-store.md"}
	expect(t, newWorkspace(t, linked), refactor.Follow(moves), files{
		"README.md":         replaced("README.md", "adr/0001", "adr/old/0001", "0002-cache", "old/0002-store"),
		"adr/0001-queue.md": replaced("adr/0001-queue.md", "0002-cache", "0002-store", "img/", "../img/", "../README", "../../README"),
		"adr/0002-cache.md": linked["adr/0002-cache.md"],
	})
}

// Editors make the text edits of a change, and then ask what its moves need.
func TestFollowingTwiceChangesNothing(t *testing.T) {
	disk := maps.Clone(linked)
	disk["adr/README.md"] = "See adr/0001-queue.md.\n"
	disk["adr/0001-queue.md"] += "[list](README.md) [dead](gone.md)\n"
	disk["main.go"] = "// See adr/0001-queue.md\n"
	for _, move := range [][2]string{
		{"adr/0001-queue.md", "adr/old/0001-queue.md"}, {"adr/0001-queue.md", "adr/0001-queue-twice.md"},
		{"adr/0001-queue.md", "0001-queue.md"}, {"adr/0002-cache.md", "adr-notes/0002-cache.md"}, {"adr", "docs/adr"},
	} {
		w, follow := newWorkspace(t, disk), refactor.Follow(map[string]string{move[0]: move[1]})
		if first, err := w.apply(follow); err != nil || len(first.Files) == 0 {
			t.Fatalf("%q: %v, %v", move, first, err)
		}
		if again, err := w.apply(follow); err != nil || len(again.Files)+len(again.Notes) > 0 {
			t.Errorf("%q: %v, %q\n%s", move, err, again.Notes, again.Diff())
		}
	}
}

func TestMoveAsTyped(t *testing.T) {
	disk := maps.Clone(linked)
	disk["adr/0003-logs/README.md"] = "---\nstatus: accepted\n---\n# Logs\n"
	for _, test := range []struct{ from, typed, want, refusal string }{
		{from: "adr/0001-queue.md", typed: "old/", want: "adr/old/0001-queue.md"},
		{from: "adr/0001-queue.md", typed: "img", want: "adr/img/0001-queue.md"},
		{from: "adr/0001-queue.md", typed: "0001-python-3.12", want: "adr/0001-python-3.12.md"},
		{from: "adr/0001-queue.md", typed: "0002-queue.md", refusal: "number 2 is taken"},
		{from: "adr/0001-queue.md", typed: "old/0002-queue", refusal: "number 2 is taken"},
		{from: "adr/0003-logs/README.md", typed: "0002-logs/README.md", refusal: "number 2 is taken"},
		{from: "adr/0003-logs/README.md", typed: "old/", want: "adr/old/0003-logs/README.md"},
		{from: "adr/0003-logs", typed: "0003-traces/", want: "adr/0003-traces/README.md"},
		{from: "adr/img/flow.svg", typed: "flow.png", want: "adr/flow.png"},
	} {
		w, plan := newWorkspace(t, disk), refactor.MoveAsTyped(test.from, "adr/0002-cache.md", test.typed)
		if test.refusal != "" {
			expectRefusal(t, w, plan, test.refusal)
		} else if _, err := w.apply(plan); err != nil || !slices.Contains(w.Paths(), test.want) {
			t.Errorf("%s as %s: %v, with the files %q", test.from, test.typed, err, w.Paths())
		}
	}
}

func TestTitleInFrontMatterFollowsItsHeading(t *testing.T) {
	for title, want := range map[string]string{
		`"6. Poll"`: `"6. Ask: twice"`, "Poll": `"Ask: twice"`, "'ADR-0006: Poll'": "'ADR-0006: Ask: twice'", "Why we Poll": "Why we Poll",
	} {
		page := func(title, heading string) files {
			return files{"adr/0006-poll.md": "---\ntitle: " + title + "\nstatus: accepted\n---\n# 6. " + heading + "\n"}
		}
		w := newWorkspace(t, page(title, "Poll"))
		f := w.File("adr/0006-poll.md")
		expect(t, w, refactor.RenameHeading(f, f.Headings[0], "6. Ask: twice"), page(want, "Ask: twice"))
	}
}
