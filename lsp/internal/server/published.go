package server

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"go.lsp.dev/uri"

	"declog/analysis"
)

// published is what the client has been told of a folder's findings.
type published struct {
	upTo      atomic.Int64 // the folder's count of changes when all of them were last covered
	withdrawn milestone    // the folder has stopped, and its diagnostics are cleared

	mu     sync.Mutex
	files  map[string]shown // those with findings
	counts tally            // their sum
}

// shown is what the client was last told of one file.
type shown struct {
	uri     uri.URI
	digest  uint64 // of the diagnostics; 0 stands for none
	counts  tally
	fixable []*analysis.Rule // the rules with a safe fix there
}

// A tally counts findings by severity.
type tally [analysis.Hint + 1]int

func (t *tally) add(other tally, sign int) {
	for severity, n := range other {
		t[severity] += sign * n
	}
}

func (p *published) init() {
	p.withdrawn, p.files = make(milestone), map[string]shown{}
	p.upTo.Store(-1)
}

// set reports whether the file's diagnostics differ from the last.
func (p *published) set(file string, now shown) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	was := p.files[file]
	p.counts.add(was.counts, -1)
	p.counts.add(now.counts, +1)
	if now.digest == 0 {
		delete(p.files, file)
	} else {
		p.files[file] = now
	}
	return was.digest != now.digest
}

func (p *published) all() map[string]shown {
	p.mu.Lock()
	defer p.mu.Unlock()
	return maps.Clone(p.files)
}

func (p *published) total() tally {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.counts
}

// fixableBy returns the files in which a rule has a safe fix.
func (p *published) fixableBy(rule string) (files []string) {
	for file, shown := range p.all() {
		if slices.ContainsFunc(shown.fixable, func(r *analysis.Rule) bool { return r.Name == rule }) {
			files = append(files, file)
		}
	}
	return files
}
