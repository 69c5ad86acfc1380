//go:build linux

package main

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// measureServer times a language server. Only declog has the features that full adds.
func measureServer(root string, s shape, records int, argv []string, full bool) error {
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	defer stop()
	began := time.Now()
	c, err := start(ctx, root, argv)
	if err != nil {
		return err
	}
	defer func() {
		stop()
		_ = c.process.Wait() // it was killed
	}()
	c.open(probeFile)
	c.await(deadAnchor, 1)
	row(argv[0], "first cross-file diagnostic", time.Since(began))

	file := s.file(1)
	text := c.open(file)
	if full {
		c.call("workspace/symbol", object{"query": "none"}) // answered once the index is whole
		row(argv[0], "whole index", time.Since(began))
	}
	// toggle makes a fault that some files report, and mends it again.
	toggle := func(breaks edit, word string, files int) func(int) {
		edits := []edit{breaks, breaks.undo()}
		return func(i int) {
			c.change(edits[i%2])
			c.await(word, []int{files, 0}[i%2])
		}
	}
	fragment := strings.Index(text, ".md#") + len(".md#")
	row(argv[0], "keystroke, median", quantile(repeat(40, toggle(edit{file, text, fragment, "", "typo"}, "typo", 1)), 0.5))
	if full {
		linkers := min(hubLinkers, (records-1)/s.perFile)
		retype := edit{file, text, strings.Index(text, "# Hub"), "# Hub", "# Centre"}
		row(argv[0], fmt.Sprintf("heading with %d linkers, median", linkers), quantile(repeat(40, toggle(retype, "#hub", linkers)), 0.5))
		measureRequests(c, argv[0], file, text, fragment)
	}
	row(argv[0], "server, peak MB", c.peakMegabytes())
	if full && *searching {
		measureSearch(c, argv[0])
	}
	return c.err
}

// measureRequests asks at a link's fragment, which is dead for the code actions, so that they have a fix to offer.
func measureRequests(c *client, program, file, text string, fragment int) {
	at := position(text, fragment)
	params := object{"textDocument": object{"uri": c.uri(file)}, "position": at, "range": object{"start": at, "end": at}, "context": object{"diagnostics": []any{}, "includeDeclaration": true}}
	for _, method := range []string{"definition", "hover", "completion", "references", "codeAction"} {
		if method == "codeAction" {
			c.change(edit{file, text, fragment + strings.IndexByte(text[fragment:], ')'), "", "z"})
			c.await("z\\\"", 1)
		}
		row(program, method+", 99th percentile", quantile(repeat(300, func(int) {
			if result := c.call("textDocument/"+method, params); len(result) < 40 && c.err == nil {
				c.err = fmt.Errorf("%s gave only %s", method, result)
			}
		}), 0.99))
	}
}

// question returns words that nearly every record has, which is the most work for a search.
func question(n int) string { return "which " + title(17*n+31) + " do we use?" }

func measureSearch(c *client, program string) {
	times := repeat(101, func(i int) {
		result := c.call("workspace/executeCommand", object{"command": "declog.search", "arguments": []object{{"query": question(i)}}})
		if !strings.Contains(string(result), "snippet") && c.err == nil {
			c.err = fmt.Errorf("search gave only %s", result)
		}
	})
	row(program, "first query", times[0])
	row(program, "later query, median", quantile(times[1:], 0.5))
	row(program, "later query, 99th percentile", quantile(times[1:], 0.99))
	row(program, "server after queries, peak MB", c.peakMegabytes())
}

func repeat(n int, do func(i int)) []time.Duration {
	times := make([]time.Duration, n)
	for i := range times {
		start := time.Now()
		do(i)
		times[i] = time.Since(start)
	}
	return times
}
