package merge_test

import (
	"fmt"
	"strings"
	"testing"

	"declog/analysis/edit"
	"declog/analysis/merge"
	"declog/analysis/refactor"
	"declog/index"
	"declog/index/git"
)

// BenchmarkFinish merges two branches that both took a hundredth of a log's numbers. A source file cites each record.
func BenchmarkFinish(b *testing.B) {
	for _, records := range []int{300, 3_000} {
		r := newRepo(b, nil)
		add := func(first, count int, topic string) {
			for n := first; n < first+count; n++ {
				r.write(fmt.Sprintf("adr/%04d-%s.md", n, topic), fmt.Sprintf("# %d. %s %[1]d\n\nStatus: Accepted\n", n, topic))
				r.write(fmt.Sprintf("src/%s%d.go", topic, n), fmt.Sprintf("// See ADR-%04d.\n", n))
			}
			r.commit()
		}
		add(1, records, "old")
		r.git("branch", "other")
		add(records+1, records/100, "ours")
		r.git("checkout", "other")
		add(records+1, records/100, "theirs")
		r.git("merge", "main")
		b.Run(fmt.Sprint(records, " records"), func(b *testing.B) {
			for b.Loop() {
				change, err := edit.Build(r.open(git.Branches(b.Context(), r.root)), today, "", merge.Finish(new(merge.Outcome)))
				if err != nil || len(change.Files) != 2*records/100 {
					b.Fatalf("changed %d files, with error %v", len(change.Files), err)
				}
			}
		})
	}
}

// BenchmarkNew reads a log of 10,000 files and plans a new record, with no other branch and with 1,000.
// In the worst case each of those has a record of its own.
func BenchmarkNew(b *testing.B) {
	const records, branches = 10_000, 1_000
	page := func(n int) (file, text string) {
		return fmt.Sprintf("adr/%05d-topic.md", n), fmt.Sprintf("# %d. Topic\n\nDate: 2026-01-02\n\n## Status\n\nAccepted\n\n## Decision\n\nWe go on.\n", n)
	}
	files := map[string]string{}
	for n := 1; n <= records; n++ {
		file, text := page(n)
		files[file] = text
	}
	r := newRepo(b, files)
	r.git("gc")
	measure := func(b *testing.B) {
		for b.Loop() {
			w, err := index.Open(b.Context(), index.Options{Root: r.root, Repository: git.Branches(b.Context(), r.root)})
			if err == nil {
				_, err = edit.Build(w.Snapshot(), today, "", refactor.New(refactor.Spec{Title: "Another"}))
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	}
	b.Run("no branches", measure)
	for _, adding := range []int{50, branches} {
		var stream strings.Builder
		for n := 1; n <= branches; n++ {
			file, text := fmt.Sprint("code/", n), "code\n"
			if n <= adding {
				file, text = page(records + n)
			}
			fmt.Fprintf(&stream, "commit refs/heads/b%d\ncommitter Ann <ann@example.com> %d +0000\ndata 0\nfrom main^0\nM 644 inline %s\ndata %d\n%s\n", n, 1_000_000_000+n, file, len(text), text)
		}
		load := r.command("fast-import", "--force")
		load.Stdin = strings.NewReader(stream.String())
		r.must(load.Run())
		r.git("gc")
		b.Run(fmt.Sprint(adding, " of 1000 branches add a record"), measure)
	}
}
