//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkWhy times why for 100 paths beside a check of 10,000 records, which it should exceed by half at most.
// Every other file cites no record, so why searches for the words of its path.
func BenchmarkWhy(b *testing.B) {
	declog, err := findDeclog(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			root := b.TempDir()
			err := errors.Join(generate(root, s, 10_000), os.Mkdir(filepath.Join(root, "src"), 0o755))
			why := []string{declog, "why", "--format", "json"}
			for n := 1; n <= 100; n++ {
				file, code := "src/"+strings.ReplaceAll(title(n), " ", "_")+".go", "package depot\n"
				if n%2 == 0 {
					code += fmt.Sprintf("\n// See "+s.label+".\n", n)
				}
				why, err = append(why, file), errors.Join(err, os.WriteFile(filepath.Join(root, file), []byte(code), 0o600))
			}
			if err != nil {
				b.Fatal(err)
			}
			var timings []timing
			for b.Loop() {
				if timings, err = race(root, why, []string{declog, "check", "--format", "json"}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(0, "ns/op") // it would be the sum of both
			b.ReportMetric(timings[0].leastMS(), "why-ms")
			b.ReportMetric(timings[0].leastMS()/timings[1].leastMS(), "why/check")
		})
	}
}
