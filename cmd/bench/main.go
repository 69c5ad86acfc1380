//go:build linux

// Bench measures declog on generated logs, beside lychee and rumdl if they are on the PATH.
//
//	go run ./cmd/bench [-records N,N] [-unrelated N] [-peers=false] [-branch]
//
// On real repositories, it times check beside lychee in each folder of DIR, or log beside git log.
//
//	go run ./cmd/bench -checkouts DIR
//	go run ./cmd/bench -log FOLDER
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

var (
	checkouts = flag.String("checkouts", "", "time check in each folder of `DIR`, and generate no log")
	logFolder = flag.String("log", "", "time the history of the log in `FOLDER`, and generate no log")
	branch    = flag.Bool("branch", false, "time diff and check --since too")
	binary    = flag.String("declog", "", "measure the declog at `PATH`, and build none")
	records   = flag.String("records", "10000", "the sizes of log to measure, separated by commas")
	unrelated = flag.Int("unrelated", 0, "how many source files to put beside the log")
	peers     = flag.Bool("peers", true, "measure lychee and rumdl too")
	searching = flag.Bool("search", true, "time searches too, which an older declog may lack")
	runs      = flag.Int("runs", 5, "how many times to run each check")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	scratch, err := os.MkdirTemp("", "declog-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	declog, err := findDeclog(scratch)
	if err != nil {
		return err
	}
	switch {
	case *runs < 1:
		return errors.New("-runs must be 1 or more")
	case *checkouts != "":
		return measureCheckouts(*checkouts, declog)
	case *logFolder != "":
		return measureLog(*logFolder, declog)
	}
	for size := range strings.SplitSeq(*records, ",") {
		n, err := strconv.Atoi(size)
		if err != nil || n < 1000 {
			return fmt.Errorf("%q is not a size of 1000 or more", size)
		}
		for _, shape := range shapes {
			root := filepath.Join(scratch, shape.name+size)
			fmt.Printf("\n%s, %d records\n", shape.name, n)
			if err := errors.Join(generate(root, shape, n), generateCode(root, *unrelated)); err != nil {
				return err
			}
			syscall.Sync() // or writing the files back would compete with what is measured
			gotBefore, stolenBefore := readTicks()
			if err := measure(root, shape, n, declog); err != nil {
				return err
			}
			if *branch {
				if err := measureBranch(root, shape, declog); err != nil {
					return err
				}
			}
			got, stolen := readTicks()
			got, stolen = got-gotBefore, stolen-stolenBefore
			row("machine", "processor time taken by its host", fmt.Sprintf("%d%%", 100*stolen/max(got+stolen, 1)))
		}
	}
	return nil
}

// findDeclog returns the declog to measure. Unless one is named, it is built as a release is, without cgo.
func findDeclog(scratch string) (string, error) {
	if *binary != "" {
		return filepath.Abs(*binary)
	}
	declog := filepath.Join(scratch, "declog")
	build := exec.Command("go", "build", "-o", declog, "declog/cmd/declog")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return declog, nil
}

func measure(root string, shape shape, records int, declog string) error {
	commands := installed([]string{declog, "check"},
		strings.Fields("lychee --offline --include-fragments --no-progress ."), strings.Fields("rumdl check --no-cache --enable MD051,MD057 ."))
	if *searching {
		commands = append(commands, []string{declog, "search", question(0)})
	}
	timings, err := race(root, commands...)
	if err != nil {
		return err
	}
	for i, argv := range commands {
		job, wanted := "check", deadAnchor
		if argv[1] == "search" {
			job, wanted = "search", "(in force"
		}
		if !strings.Contains(timings[i].output, wanted) {
			return fmt.Errorf("the %s of %s did not find %q: %.300s", job, argv[0], wanted, timings[i].output)
		}
		row(argv[0], job+", median", quantile(timings[i].times, 0.5))
		row(argv[0], job+", peak MB", timings[i].peakMB)
	}
	for i, argv := range installed([]string{declog, "serve"}, []string{"rumdl", "server"}) {
		if err := measureServer(root, shape, records, argv, i == 0); err != nil {
			return fmt.Errorf("%s: %w", argv[0], err)
		}
	}
	return nil
}

// installed returns declog's command, and those of the peers that can be run.
func installed(own []string, others ...[]string) [][]string {
	return append([][]string{own}, slices.DeleteFunc(others, func(argv []string) bool {
		_, err := exec.LookPath(argv[0])
		return err != nil || !*peers
	})...)
}

// readTicks returns the processor time that a virtual machine got, and what its host kept from it.
// The slowest requests of a run say little once the second is more than a few percent.
func readTicks() (got, stolen int) {
	stat, _ := os.ReadFile("/proc/stat")
	var user, nice, system, other int
	_, _ = fmt.Sscanf(string(stat), "cpu %d %d %d %d %d %d %d %d", &user, &nice, &system, &other, &other, &other, &other, &stolen)
	return user + nice + system, stolen
}

func quantile(times []time.Duration, q float64) time.Duration {
	return slices.Sorted(slices.Values(times))[int(q*float64(len(times)-1))]
}

func row(program, measure string, value any) {
	if d, ok := value.(time.Duration); ok {
		value = fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	}
	fmt.Printf("  %-7s %-34s %12v\n", filepath.Base(program), measure, value)
}
