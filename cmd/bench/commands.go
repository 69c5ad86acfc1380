//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// measureCheckouts times check, as text and as JSON, beside lychee in each folder of dir. Both read all of its markdown.
func measureCheckouts(dir, declog string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var text, json []float64
	for _, entry := range entries {
		root := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			continue
		}
		timings, err := race(root, []string{declog, "check"}, []string{declog, "check", "--format", "json"},
			strings.Fields("lychee --offline --include-fragments --no-progress --hidden --extensions md,mdx ."))
		if err != nil {
			return err
		}
		asText, asJSON, peer := timings[0].leastMS(), timings[1].leastMS(), timings[2].leastMS()
		text, json = append(text, asText/peer), append(json, asJSON/peer)
		fmt.Printf("%-30s text %5.0f ms  JSON %5.0f ms  lychee %5.0f ms  %5.2f\n", entry.Name(), asText, asJSON, peer, asText/peer)
	}
	if len(text) == 0 {
		return fmt.Errorf("%s has no folder to check", dir)
	}
	printRatios("text", text)
	printRatios("JSON", json)
	return nil
}

func printRatios(format string, ratios []float64) {
	slices.Sort(ratios)
	n := len(ratios)
	fmt.Printf("%s / lychee in %d folders: best %.2f, median %.2f, worst %.2f\n", format, n, ratios[0], (ratios[(n-1)/2]+ratios[n/2])/2, ratios[n-1])
}

// A timing is how the runs of one command went.
type timing struct {
	times  []time.Duration
	output string // of the last run
	peakMB int64  // likewise
}

func (t timing) leastMS() float64 { return slices.Min(t.times).Seconds() * 1000 }

// race runs commands in turns, so that all meet the same noise.
// One that fails other than by finding faults is an error, since it would seem fast.
func race(dir string, commands ...[]string) ([]timing, error) {
	timings := make([]timing, len(commands))
	for range *runs {
		for i, argv := range commands {
			foundFaults := 1
			if argv[0] == "lychee" {
				foundFaults = 2
			}
			cmd := exec.Command(argv[0], argv[1:]...)
			cmd.Dir = dir
			start := time.Now()
			out, err := cmd.CombinedOutput()
			if err != nil && cmd.ProcessState.ExitCode() != foundFaults {
				return nil, fmt.Errorf("%s in %s: %w: %.300s", filepath.Base(argv[0]), dir, err, out)
			}
			timings[i] = timing{append(timings[i].times, time.Since(start)), string(out), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10}
		}
	}
	return timings, nil
}

// measureBranch commits a generated log, edits one record, and times the commands that compare the two beside check.
func measureBranch(root string, s shape, declog string) error {
	for _, args := range []string{"init -q", "add .", "-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm Start"} {
		cmd := exec.Command("git", strings.Fields(args)...)
		cmd.Dir = root
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w: %s", args, err, out)
		}
	}
	file := filepath.Join(root, logDir, s.file(1))
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if err := os.WriteFile(file, append(text, "\nThe depot keeps its dock.\n"...), 0o600); err != nil {
		return err
	}
	syscall.Sync()
	timings, err := race(root, []string{declog, "check"}, []string{declog, "diff", "HEAD"}, []string{declog, "check", "--since", "HEAD"})
	if err != nil {
		return err
	}
	row(declog, "diff HEAD / check", fmt.Sprintf("%.2f", timings[1].leastMS()/timings[0].leastMS()))
	row(declog, "check --since HEAD / check", fmt.Sprintf("%.2f", timings[2].leastMS()/timings[0].leastMS()))
	return nil
}

// measureLog times the telling of a log's history beside git's patches of its folder.
func measureLog(folder, declog string) error {
	timings, err := race(folder, []string{declog, "log"}, strings.Fields("git log -p -- ."))
	if err != nil {
		return err
	}
	own, peer := timings[0].leastMS(), timings[1].leastMS()
	fmt.Printf("declog log %.0f ms  git log -p %.0f ms  %.2f\n", own, peer, own/peer)
	return nil
}
