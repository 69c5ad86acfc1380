package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/history"
	"declog/cmd/internal/disk"
	"declog/cmd/internal/project"
	"declog/index/source"
)

// ledgerName is the file of skips, at the root. Each line is "<rule> <finding id> <date>".
const ledgerName = ".declog-skips"

// A key names a finding across sweeps.
type key struct{ rule, id string }

func keyOf(f analysis.Finding) key { return key{f.Rule.Name, strings.Join(strings.Fields(f.ID), " ")} }

// A ledger is the lines of the file. Those that are not skips are kept as they are.
type ledger struct {
	project *project.Project
	saved   string
	exists  bool
	lines   []string
	current map[key]key // for a skip whose records have other labels today
}

func openLedger(p *project.Project) (*ledger, error) {
	l := &ledger{project: p}
	if l.exists, _ = p.Snapshot().Stat(ledgerName); l.exists {
		var err error
		if l.saved, err = p.Snapshot().Text(ledgerName); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", ledgerName, err)
		}
	}
	l.lines = slices.Collect(strings.Lines(strings.TrimPrefix(l.saved, source.BOM)))
	l.followLabels()
	return l, nil
}

// followLabels finds the findings of the skips that were stored when a record was read under another label.
func (l *ledger) followLabels() {
	stored := l.skips()
	if len(stored) == 0 {
		return
	}
	whole := *l.project // a skip may be of a file that this sweep leaves out
	whole.Paths = nil
	findings, labels, alike := whole.Check(), history.NewLabels(whole.Snapshot()), map[key][]analysis.Finding{}
	for _, f := range findings {
		k := key{f.Rule.Name, labels.Key(keyOf(f).id)}
		alike[k] = append(alike[k], f)
		delete(stored, keyOf(f))
	}
	l.current = map[key]key{}
	for k := range stored {
		candidates := alike[key{k.rule, labels.Key(k.id)}]
		if i := slices.IndexFunc(candidates, func(f analysis.Finding) bool { return labels.Same(k.id, keyOf(f).id, f.Path) }); i >= 0 {
			l.current[k] = keyOf(candidates[i])
		}
	}
}

func (l *ledger) parseSkip(line string) (key, bool) {
	fields := strings.Fields(line)
	if len(fields) < 3 {
		return key{}, false
	}
	rule := analysis.RuleNamed(fields[0])
	if _, err := time.Parse(time.DateOnly, fields[len(fields)-1]); err != nil || rule == nil {
		return key{}, false
	}
	k := key{rule.Name, strings.Join(fields[1:len(fields)-1], " ")}
	return cmp.Or(l.current[k], k), true
}

// skips returns how many sweeps running have skipped each finding.
func (l *ledger) skips() map[key]int {
	counts := map[key]int{}
	for _, line := range l.lines {
		if k, ok := l.parseSkip(line); ok {
			counts[k]++
		}
	}
	return counts
}

func (l *ledger) add(k key) {
	newline := source.Newline(l.saved)
	if last := len(l.lines) - 1; last >= 0 && !strings.HasSuffix(l.lines[last], "\n") {
		l.lines[last] += newline
	}
	l.lines = append(l.lines, fmt.Sprint(k.rule, " ", k.id, " ", l.project.Env.Today.Format(time.DateOnly), newline))
}

// forget ends the run of skips of the findings that are gone.
func (l *ledger) forget(gone func(key) bool) {
	l.lines = slices.DeleteFunc(l.lines, func(line string) bool {
		k, ok := l.parseSkip(line)
		return ok && gone(k)
	})
}

// save writes the ledger, and reports whether it had changed.
func (l *ledger) save() (changed bool, err error) {
	text := l.saved[:source.Start(l.saved)] + strings.Join(l.lines, "")
	if text == l.saved {
		return false, nil
	}
	file := edit.Between(ledgerName, l.saved, text)
	file.Created = !l.exists
	if err := disk.Apply(l.project.Root, edit.Change{Files: []edit.File{file}}); err != nil {
		return false, err
	}
	l.saved, l.exists = text, true
	return true, nil
}
