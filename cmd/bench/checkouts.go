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

// measureCheckouts times check beside lychee in each folder of dir. Both read all of its markdown.
func measureCheckouts(dir, declog string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var ratios []float64
	for _, entry := range entries {
		root := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			continue
		}
		timings, err := race(root, []string{declog, "check"}, strings.Fields("lychee --offline --include-fragments --no-progress --extensions md,mdx ."))
		if err != nil {
			return err
		}
		own, peer := timings[0].leastMS(), timings[1].leastMS()
		ratios = append(ratios, own/peer)
		fmt.Printf("%-30s declog %5.0f ms  lychee %5.0f ms  %5.2f\n", entry.Name(), own, peer, own/peer)
	}
	n := len(ratios)
	if n == 0 {
		return fmt.Errorf("%s has no folder to check", dir)
	}
	slices.Sort(ratios)
	fmt.Printf("declog / lychee in %d folders: median %.2f, worst %.2f\n", n, (ratios[(n-1)/2]+ratios[n/2])/2, ratios[n-1])
	return nil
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
