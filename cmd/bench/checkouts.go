//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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
		least, err := race(root, []string{declog, "check"}, strings.Fields("lychee --offline --include-fragments --no-progress --extensions md,mdx ."))
		if err != nil {
			return err
		}
		ratios = append(ratios, least[0]/least[1])
		fmt.Printf("%-30s declog %5.0f ms  lychee %5.0f ms  %5.2f\n", entry.Name(), least[0], least[1], least[0]/least[1])
	}
	n := len(ratios)
	if n == 0 {
		return fmt.Errorf("%s has no folder to check", dir)
	}
	slices.Sort(ratios)
	fmt.Printf("declog / lychee in %d folders: median %.2f, worst %.2f\n", n, (ratios[(n-1)/2]+ratios[n/2])/2, ratios[n-1])
	return nil
}

// race runs commands in turns, so that all meet the same noise, and returns the least milliseconds of each.
// One that fails other than by finding faults is an error, since it would seem fast.
func race(dir string, commands ...[]string) ([]float64, error) {
	least := make([]float64, len(commands))
	for run := range *runs {
		for i, argv := range commands {
			foundFaults := 1
			if argv[0] == "lychee" {
				foundFaults = 2
			}
			cmd := exec.Command(argv[0], argv[1:]...)
			cmd.Dir = dir
			start := time.Now()
			out, err := cmd.CombinedOutput()
			if took := time.Since(start).Seconds() * 1000; run == 0 || took < least[i] {
				least[i] = took
			}
			if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != foundFaults) {
				return nil, fmt.Errorf("%s in %s: %w: %.300s", filepath.Base(argv[0]), dir, err, out)
			}
		}
	}
	return least, nil
}
