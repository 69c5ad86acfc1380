package lsp_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// eachWatcher runs a test with an editor that sends file events, and with one that leaves watching to the server.
func eachWatcher(t *testing.T, disk files, test func(*editor)) {
	for name, p := range map[string]profile{"client events": resolving, "own watcher": commanding} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(edit(t, p, disk))
		})
	}
}

func TestTargetCreatedThenDeleted(t *testing.T) {
	t.Parallel()
	eachWatcher(t, smallLog(files{notes: linking("plan.md") + linking("../art/beds/map.png")}), func(e *editor) {
		e.expect(notes, "broken-link", "broken-link")
		e.save(files{"decisions/plan.md": "# Plan\n"})
		e.report(created, "decisions/plan.md")
		e.expect(notes, "broken-link")
		e.save(files{"art/beds/map.png": ""})
		e.report(created, "art") // an editor may report only the topmost new folder
		e.expect(notes)
		e.must(os.Remove(e.abs("decisions/plan.md")))
		e.report(deleted, "decisions/plan.md")
		e.expect(notes, "broken-link")
		e.must(os.RemoveAll(e.abs("art")))
		e.report(deleted, "art")
		e.expect(notes, "broken-link", "broken-link")
	})
}

func TestRenamedFolderIsStillWatched(t *testing.T) {
	t.Parallel()
	eachWatcher(t, under("old", smallLog(files{notes: linking("gone.md")})), func(e *editor) {
		e.expect("old/"+notes, "broken-link")
		e.must(os.Rename(e.abs("old"), e.abs("new")))
		e.report(deleted, "old")
		e.report(created, "new")
		e.expect("old/" + notes)
		for range 3 {
			e.expect("new/"+notes, "broken-link")
			e.save(files{"new/" + notes: linking("design.md")})
			e.report(changed, "new/"+notes)
			e.expect("new/" + notes)
			e.save(files{"new/" + notes: linking("gone.md")})
			e.report(changed, "new/"+notes)
		}
	})
}

func TestUnsavedBufferOutranksDisk(t *testing.T) {
	t.Parallel()
	eachWatcher(t, smallLog(files{notes: linking("gone.md")}), func(e *editor) {
		e.open(design)
		e.replace(design, "early", "first")
		e.expect(design)
		e.expect(notes, "broken-link")
		e.save(files{design: strings.Replace(e.text(design), "dawn", "dusk", 1)})
		e.save(files{notes: linking("design.md")})
		e.report(changed, design, notes)
		e.expect(notes)
		e.expectHover(design, "D-1,", "Water at dawn")
		e.close(design)
		e.expect(questions, "anchor-drift")
	})
}

func TestEditedConfiguration(t *testing.T) {
	t.Parallel()
	const config = ".declog.yaml"
	eachWatcher(t, smallLog(files{notes: linking("gone.md")}), func(e *editor) {
		e.expect(notes, "broken-link")
		e.save(files{config: "rules:\n  broken-link: off\n"})
		e.report(created, config)
		e.expect(notes)

		e.save(files{config: "rules:\n  no-such-rule: off\n"})
		e.report(changed, config)
		e.expect(notes, "broken-link")
		if got := e.expect(config, "configuration")[0]; got.Range.Start.Line != 1 {
			e.t.Errorf("the mistake is shown as %+v", got)
		}
		if got := string(e.next("window/showMessage").Params); !strings.Contains(got, "no-such-rule") {
			e.t.Errorf("the message is %s", got)
		}

		e.must(os.Remove(e.abs(config)))
		e.report(deleted, config)
		e.expect(config)
	})
}

func TestCheckoutOfManyFiles(t *testing.T) {
	t.Parallel()
	size := 5000
	if testing.Short() {
		size = 200
	}
	step := size / 5
	// Both kinds of editor share one folder, since writing the files takes most of the time.
	reporting, silent := edit(t, resolving, largeLog(2)), newEditor(t, commanding, nil)
	silent.root = reporting.root
	silent.initialize(object{"rootUri": silent.uri(".")})
	reporting.expectSymbols("Choice", 2)
	silent.expectSymbols("Choice", 2)

	branch := largeLog(size)
	for n := step; n <= size; n += step {
		branch[recordPath(n)] += "\nSee [this](gone.md).\n"
	}
	reporting.save(branch)
	reporting.report(created, slices.Collect(maps.Keys(branch))...)
	for _, e := range []*editor{reporting, silent} {
		e.await(func() error {
			found := 0
			for _, p := range e.diagnostics {
				for _, d := range p.Diagnostics {
					if !strings.Contains(d.Message, "gone.md") {
						return fmt.Errorf("the %s editor has %+v in %s", e.name, d, p.URI)
					}
					found++
				}
			}
			if found != size/step {
				return fmt.Errorf("the %s editor has %d findings; want %d", e.name, found, size/step)
			}
			return nil
		})
	}
}

func TestRefusedRegistrationLeavesOwnWatcher(t *testing.T) {
	t.Parallel()
	e := newEditor(t, resolving, under("north", smallLog(files{notes: linking("plan.md")})))
	e.save(under("south", smallLog(files{notes: linking("plan.md")})))
	e.leaveUnanswered("client/registerCapability")
	e.initialize(object{"workspaceFolders": e.folders("north")})
	e.send(object{"id": e.next("client/registerCapability").ID, "error": failure{Code: -32603, Message: "no"}})
	for _, dir := range []string{"north", "south"} {
		e.changeFolders(e.folders(dir), e.folders())
		e.expect(dir+"/"+notes, "broken-link")
		e.save(files{dir + "/decisions/plan.md": "# Plan\n"})
		e.expect(dir + "/" + notes)
	}
}
