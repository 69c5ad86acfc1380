package index_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/refactor"
	"declog/index"
)

func open(t *testing.T, texts map[string]string) *index.Workspace {
	root := t.TempDir()
	for file, text := range texts {
		abs := filepath.Join(root, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(abs), 0o755), os.WriteFile(abs, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	w, err := index.Open(t.Context(), index.Options{Root: root, Rules: analysis.RuleNames()})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

const (
	poll     = "adr/0001-poll.md"
	pollText = "---\nslug: first\nstatus: accepted\n---\n# 1. Poll\n\n## Cost\n"
	guide    = "src/pages/guide.md"
	push     = "adr/0002-push.md"
)

func openSite(t *testing.T) *index.Workspace {
	return open(t, map[string]string{
		"docusaurus.config.js": `export default {presets: [["classic", {docs: {path: "adr", routeBasePath: "go"}}]]}`,
		poll:                   pollText,
		push:                   "# 2. Push\n\nStatus: accepted\n\nAmends: [polling](/go/first)\n\n## Why\n",
		guide:                  "[a](/go/first#cost) [b](/go/push#why) [c](../../adr/0002-push.md)\n",
	})
}

func TestAMoveKeepsEachLinksDialect(t *testing.T) {
	change, err := edit.Build(openSite(t).Snapshot(), time.Time{}, "", refactor.Move(push, "adr/0002-send.md"))
	if want := "+[a](/go/first#cost) [b](/go/send#why) [c](../../adr/0002-send.md)\n"; err != nil || !strings.Contains(change.Diff(), want) {
		t.Errorf("got %v and\n%s", err, change.Diff())
	}
}

func TestAMoveCarriesALinkAsItIsSpelled(t *testing.T) {
	for _, c := range []struct{ sign, config, from, to, link, want string }{
		{"_config.yml", "", "adr/0002-Push_v2.md", "adr/0007-Push_v2.md", "[a](/x/adr/0002-push-v2/)", "[a](/x/adr/0007-push-v2/)"},
		{"mkdocs.yml", "docs_dir: .", push, "old/0002-push.md", "[a](../0002-push/)", "[a](../../old/0002-push/)"},
		{"mkdocs.yml", "docs_dir: .", push, "old/0002-push.md", "[a](/x/adr/0002-push/)", "[a](/x/old/0002-push/)"},
		{"_Sidebar.md", "", "adr/Release-Rules.md", "adr/Rules.md", "[[these|Release Rules]]", "[[these|Rules]]"},
		{"README.md", "", "adr/0002-cafe\u0301.md", push, "[a](0002-caf\u00e9.md#why:~:text=x)", "[a](0002-push.md#why:~:text=x)"},
	} {
		w := open(t, map[string]string{c.sign: c.config, poll: "# 1. Poll\n\n" + c.link + "\n", c.from: "# Push\n\n## Why\n"})
		change, err := edit.Build(w.Snapshot(), time.Time{}, "", refactor.Move(c.from, c.to))
		if err != nil || !strings.Contains(change.Diff(), "+"+c.want+"\n") {
			t.Errorf("%s: got %v and\n%s", c.link, err, change.Diff())
		}
	}
}

func TestARenamedHeadingKeepsObsidiansSpelling(t *testing.T) {
	s := open(t, map[string]string{".obsidian/app.json": "{}", poll: "# 1. Poll\n\n## Read model\n", push: "# 2. Push\n\n[a](0001-poll.md#Read%20model)\n"}).Snapshot()
	change, err := edit.Build(s, time.Time{}, "", refactor.RenameHeading(s.File(poll), s.File(poll).Headings[1], "Query side"))
	if err != nil || !strings.Contains(change.Diff(), "+[a](0001-poll.md#Query%20side)\n") {
		t.Errorf("got %v and\n%s", err, change.Diff())
	}
}

func TestLinksAreCheckedAgainWhenAnAddressChanges(t *testing.T) {
	w, tracker, dead := openSite(t), new(analysis.Tracker), map[string][]string{}
	for _, step := range []struct{ text, want string }{
		{pollText, "[] []"},
		{strings.Replace(pollText, "Cost", "Price", 1), "[] [anchor-drift]"},
		{strings.Replace(pollText, "first", "oldest", 1), "[broken-link] [broken-link]"},
		{pollText, "[] []"},
	} {
		w.Put(poll, step.text)
		w.Sync(func(s index.Snapshot, changes index.Changes) {
			for tracker.Note(s, changes); tracker.Dirty(); {
				for _, result := range tracker.Next(s, analysis.Env{}, nil, 100) {
					dead[result.Path] = nil
					for _, f := range result.Findings {
						if f.Rule.Name == "broken-link" || f.Rule.Name == "anchor-drift" {
							dead[result.Path] = append(dead[result.Path], f.Rule.Name)
						}
					}
				}
			}
		})
		if got := fmt.Sprint(dead[push], dead[guide]); got != step.want {
			t.Errorf("with %q, got %s, want %s", step.text, got, step.want)
		}
	}
}

func TestAComputedBaseIsNotKnown(t *testing.T) {
	for value, want := range map[string]string{`"/shop/"`: "/shop/", "`/${name}/`": "", "process.env.BASE": ""} {
		w := open(t, map[string]string{"docusaurus.config.js": "export default {baseUrl: " + value + "}", "docs/" + poll: pollText})
		if sites := w.Snapshot().SitesOf("docs/" + poll); len(sites) != 1 || sites[0].Base != want {
			t.Errorf("%s: got %+v, want the base %q", value, sites, want)
		}
	}
}

func TestLinksAreFoundByTheNumberThatTheySpellAfterAnEdit(t *testing.T) {
	w := open(t, map[string]string{"decisions.md": "### D-1: Poll\n\n### D-2: Push\n", "guide.md": "[D-1](old.md#poll)\n"})
	spelling := func(n int) (targets []string) {
		for _, l := range w.Snapshot().LinksSpelling(map[int]bool{n: true}) {
			targets = append(targets, l.Target)
		}
		return targets
	}
	before := fmt.Sprint(spelling(1), spelling(2))
	w.Put("guide.md", "[push](old.md#d-2-push) [D-2](old.md)\n")
	if got, want := before+" "+fmt.Sprint(spelling(1), spelling(2)), "[old.md#poll] [] [] [old.md#d-2-push]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
