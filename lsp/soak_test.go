package lsp_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

var edits = flag.Int("edits", 600, "how many edits TestSoak makes")

var keystrokes = []string{
	"", "a", " ", "\n", "\n\n", "é😀", "-", "#", "`", "[", "](", "D-1", "Q-1", "ADR-0003", "```\n", "---\n",
	"\n### D-3: Shade\n", "\n- **Resolves:** Q-1\n", "\n- **Supersedes:** D-1\n", "\nSuperseded by ADR-0002\n",
	"[a](design.md#d-2-vent-at-noon)", "[b](0002-choice.md#status)", "[c](notes.md)",
}

// TestSoak is not parallel, since it measures the heap.
func TestSoak(t *testing.T) {
	disk := smallLog(largeLog(50))
	disk[notes] = linking("design.md#d-2-vent-at-noon")
	e := newEditor(t, resolving, disk)
	e.initialize(object{"rootUri": e.uri("."), "initializationOptions": object{"status": true}})
	random := rand.New(rand.NewPCG(1, 2))
	paths := []string{design, questions, notes, recordPath(1), recordPath(2), recordPath(3)}

	const rounds, slack = 10, 1 << 20
	var heaps []uint64
	start := time.Now()
	for range rounds {
		for range *edits / rounds {
			file := paths[random.IntN(len(paths))]
			e.editAtRandom(random, file, disk[file])
		}
		e.expectSameAsFresh(disk)
		heaps = append(heaps, liveHeap())
	}
	t.Logf("%d edits in %v; live heap after each tenth, in bytes: %v", *edits, time.Since(start).Round(time.Millisecond), heaps)
	// A leak lifts the lowest reading, whereas a server that is still ending lifts only some.
	if early, late := slices.Min(heaps[:3]), slices.Min(heaps[rounds-3:]); late > early+slack {
		t.Errorf("the live heap grew from %d to %d bytes", early, late)
	}
}

func liveHeap() uint64 {
	runtime.GC()
	runtime.GC() // the first only ages what pools hold
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// editAtRandom types in a file, and now and then saves, reverts, closes or asks about it.
func (e *editor) editAtRandom(random *rand.Rand, file, original string) {
	e.open(file)
	text := e.buffers[file]
	boundary := func(offset int) int {
		for offset < len(text) && !utf8.RuneStart(text[offset]) {
			offset++
		}
		return min(offset, len(text))
	}
	start := boundary(random.IntN(len(text) + 1))
	e.splice(file, start, boundary(start+random.IntN(4)), keystrokes[random.IntN(len(keystrokes))])

	switch roll := random.IntN(100); {
	case roll < 8:
		e.splice(file, 0, len(e.buffers[file]), original)
	case roll < 10:
		e.save(files{file: e.buffers[file]})
		e.notify("textDocument/didSave", e.document(file))
	case roll < 14:
		e.close(file)
	case roll < 50:
		methods := []string{"hover", "definition", "references", "completion", "codeLens", "documentSymbol", "inlayHint", "codeAction"}
		at := e.position(e.buffers[file], start)
		params := with(with(e.cursor(file, start), "range", span{End: at}), "context", object{"diagnostics": []any{}})
		e.call("textDocument/"+methods[random.IntN(len(methods))], params)
		e.drain()
	}
}

// expectSameAsFresh awaits the records and diagnostics that a new server gives for the same texts.
func (e *editor) expectSameAsFresh(disk files) {
	e.t.Helper()
	fresh := newEditor(e.t, e.profile, nil)
	for file := range disk {
		fresh.save(files{file: e.text(file)})
	}
	fresh.initialize(object{"rootUri": fresh.uri("."), "initializationOptions": object{"status": true}})
	fresh.next("declog/status")
	var want map[string][]string
	fresh.await(func() error {
		want = fresh.findings()
		return nil
	})
	if got, want := e.records(), fresh.records(); got != want {
		e.t.Fatalf("the records are\n%s\nand a fresh server's are\n%s", got, want)
	}
	fresh.input.Close()
	_ = fresh.awaitEnd() // it was not shut down

	e.await(func() error {
		got := e.findings()
		for _, file := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
			if !slices.Equal(got[file], want[file]) {
				return fmt.Errorf("%s has\n%s\nand in a fresh server\n%s", file, strings.Join(got[file], "\n"), strings.Join(want[file], "\n"))
			}
		}
		return nil
	})
	e.drain()
}

func (e *editor) records() string {
	return e.inline("", decode[any](e.call("workspace/executeCommand", command("declog.records", object{}))))
}

// findings returns the diagnostics by path. e.mu must be held.
func (e *editor) findings() map[string][]string {
	found := map[string][]string{}
	for uri, p := range e.diagnostics {
		for _, d := range p.Diagnostics {
			found[e.path(uri)] = append(found[e.path(uri)], e.withoutRoot(fmt.Sprint(d)))
		}
	}
	return found
}
