package project

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"declog/analysis"
	"declog/cmd/internal/baseline"
	"declog/index"
	"declog/index/parallel"
)

// Check returns the findings of the files that the user named, for the given rules or else for all.
func (p *Project) Check(rules ...*analysis.Rule) []analysis.Finding {
	return slices.DeleteFunc(p.CheckFiles(p.Files()), func(f analysis.Finding) bool {
		return len(rules) > 0 && !slices.Contains(rules, f.Rule)
	})
}

// asked is what the check of one file wants of git.
type asked struct {
	missing []string      // paths whose fate it needs
	undated *index.Record // one of the records whose date it needs
}

// CheckFiles returns the findings of some files. It first only notes what the rules ask git, which
// finds a few paths several times faster than all. The files that asked are then checked again.
func (p *Project) CheckFiles(files []*index.File) []analysis.Finding {
	s, env := p.Snapshot(), p.Env
	if hasBaseline, _ := s.Stat(baseline.Name); hasBaseline { // advice that it holds would seem mended
		env.Brief = false
	}
	if env.History != analysis.History(p.inquiry) {
		return analysis.Check(s, env, files...)
	}
	found, asks := make([][]analysis.Finding, len(files)), make([]asked, len(files))
	var advised atomic.Bool
	parallel.Each(context.Background(), len(files), func(i int) {
		noting := env
		noting.Advised = &advised
		noting.History = p.inquiry.Noting(&asks[i].missing)
		noting.Added = func(r *index.Record) (day time.Time, ok bool) {
			asks[i].undated = r
			return day, false
		}
		found[i] = analysis.Check(s, noting, files[i])
	})
	p.fetch(files, asks)
	parallel.Each(context.Background(), len(files), func(i int) {
		if asks[i].missing != nil || asks[i].undated != nil {
			found[i] = analysis.Check(s, env, files[i])
		}
	})
	return slices.Concat(found...)
}

// fetch has git search for missing paths and date records side by side.
func (p *Project) fetch(files []*index.File, asks []asked) {
	var missing []string
	var undated *index.Record
	for i, a := range asks {
		if undated = cmp.Or(undated, a.undated); a.missing != nil {
			missing = append(append(missing, a.missing...), files[i].Path)
		}
	}
	var jobs []func()
	if missing != nil {
		p.inquiry.Expect(missing)
		jobs = append(jobs, func() { p.inquiry.Fate(missing[0]) })
	}
	if undated != nil {
		jobs = append(jobs, func() { p.Env.Added(undated) })
	}
	parallel.Each(context.Background(), len(jobs), func(i int) { jobs[i]() })
}
