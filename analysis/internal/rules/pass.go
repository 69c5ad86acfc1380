package rules

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/config"
	"declog/index/source"
)

// maxFindings is how many findings one rule reports in one file.
const maxFindings = 1000

// A pass is the check of one file.
type pass struct {
	index.Snapshot
	Env
	file     *index.File
	rule     *Rule
	reported int // by this rule
	findings []Finding
	used     []bool // for each ignore comment
	foreign  []bool // for each link, whether a link rule has found it not to be declog's to check
	ran      []*Rule
	tracer   *tracer // nil unless this is a recheck
	meter    meter
	gaveWay  bool // to an edit, so the findings are not all there
}

// Check runs every rule on a file. It returns the findings in text order.
func Check(s index.Snapshot, env Env, f *index.File) []Finding {
	return (&pass{Snapshot: s, Env: env, file: f}).check()
}

func (p *pass) check() []Finding {
	p.used, p.foreign = make([]bool, len(p.file.Ignores)), make([]bool, len(p.file.Links))
	p.Snapshot, p.meter.limit = p.Metered(&p.meter), stepsFor(p.file)
	for i, rule := range All {
		if !p.gaveWay && p.applies(rule) {
			p.run(rule, rulePart(i))
		}
	}
	p.meter.limit = 0
	slices.SortStableFunc(p.findings, func(a, b Finding) int { return a.Span.Start - b.Span.Start })
	return p.findings
}

func (p *pass) applies(rule *Rule) bool {
	f := p.file
	switch {
	case !rule.Enabled(p.Config()) || f.Template && rule != openDoubt || rule.scope == onBranch:
		return false
	case rule.advises && p.Advised != nil && p.Advised.Load() && p.hidesAdviceOf(rule):
		return false
	case f.Garbled:
		return rule == unreadableFile || rule == mergeConflict && !p.Partial()
	case p.Partial():
		return rule.scope == anyLink && !f.Source
	}
	return rule.scope == anyFile || rule.menus && len(f.Links) > 0 || !f.Source && (rule.scope != inLog || f.Log != nil)
}

func (p *pass) run(rule *Rule, whole part) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case errFull:
			p.abandon(fmt.Sprintf("this file has more than %d findings of %s; mend those to see the rest", maxFindings, rule.Name))
		case errTangled:
			p.abandon(fmt.Sprintf("%s cannot finish on this file, which has far more faults or relations than real logs do; mend what is reported, or split the file", rule.Name))
		case errInterrupted:
			p.gaveWay = true
		default:
			slog.Error("a rule failed", "rule", rule.Name, "file", p.file.Path, "cause", cause, "stack", string(debug.Stack()))
			p.abandon(fmt.Sprintf("the rule %s failed on this file, which is a fault in declog: %v", rule.Name, cause))
		}
	}()
	p.rule, p.reported, p.meter.spent = rule, 0, 0
	if rule.link != nil {
		for i := range p.file.Links {
			if l := &p.file.Links[i]; p.tracer.enter(linkPart(i)) && !p.foreign[i] {
				if p.foreign[i] = !p.checks(l); !p.foreign[i] {
					rule.link(p, l)
				}
			}
		}
	} else if p.tracer.enter(whole) {
		rule.run(p)
	}
	if len(p.used) > 0 {
		p.ran = append(p.ran, rule)
	}
}

// abandon says why the rule did not reach the end of the file.
func (p *pass) abandon(message string) {
	p.tracer.repeatAll()
	p.findings = append(p.findings, Finding{
		Rule: unreadableFile, ID: p.file.Path + ":" + p.rule.Name, Severity: Warning, Location: p.file.Location(source.Span{}), Message: message,
	})
}

// wantsChoices reports whether fixes that are not safe are worth working out.
func (p *pass) wantsChoices() bool { return p.tracer == nil }

// sparesGit reports whether to leave git unasked about a finding that would be only advice.
func (p *pass) sparesGit() bool { return p.hidesAdviceOf(p.rule) }

// hidesAdviceOf reports whether a rule's advice on this file may go unfound. A comment may be there
// to silence it, and would then seem unused.
func (p *pass) hidesAdviceOf(rule *Rule) bool {
	set, isSet := ParseSeverity(p.Config().Rules[rule.Name])
	return p.Brief && (!isSet || set >= Info) && len(p.file.Ignores) == 0 && !p.file.Source
}

// errFull ends a rule from inside its loops.
var errFull = errors.New("too many findings")

// report adds a finding at a span of the file, unless a comment silences it.
func (p *pass) report(span source.Span, f Finding) {
	p.tracer.repeat()
	p.meter.Spend(len(p.file.Ignores) / 32)
	for i, ignore := range p.file.Ignores {
		if p.rule != unusedIgnore && p.rule.SilencedBy(ignore, span.Start) {
			p.used[i] = true
			return
		}
	}
	if p.reported++; p.reported > maxFindings {
		panic(errFull)
	}
	f.Rule, f.Location, f.Severity = p.rule, p.file.Location(span), cmp.Or(f.Severity, p.rule.Severity)
	if f.Guess = p.restsOnGuess(f); f.Guess {
		f.Severity, f.Fixes = max(f.Severity, Info), slices.Clone(f.Fixes)
		for i := range f.Fixes {
			f.Fixes[i].Safe = false
		}
	}
	if set, ok := ParseSeverity(p.Config().Rules[p.rule.Name]); ok {
		f.Severity = set
	}
	if p.file.Unreadable != "" || p.Partial() || !p.wantsChoices() && f.SafeFix() == nil {
		f.Fixes = nil
	}
	if p.file.IsGenerated(span) && f.Fixes != nil {
		f.Fixes, f.Generated = []Fix{{Title: "Regenerate this page"}}, true
	}
	for _, r := range f.Related {
		p.Watch(r.Path)
	}
	if p.Advised != nil && f.Severity == Info && f.SafeFix() == nil && !p.file.Source {
		p.Advised.Store(true)
	}
	p.findings = append(p.findings, f)
}

// restsOnGuess is the one test of whether a finding may be an error or a warning, or have a safe fix.
func (p *pass) restsOnGuess(f Finding) bool {
	isGuess := func(at source.Location) bool {
		file := p.File(at.Path)
		if file == nil || file.Log == nil {
			return false
		}
		r := file.RecordAt(at.Span.Start)
		return file.Log.Doubt != 0 || !p.rule.wholeFile && r != nil && r.IsGuess()
	}
	return f.Guess || !slices.Contains(factual, p.rule) && (isGuess(f.Location) || slices.ContainsFunc(f.Related, func(r Related) bool { return isGuess(r.Location) }))
}

func names(written []string, rule *Rule) bool {
	return len(written) == 0 || slices.ContainsFunc(written, func(name string) bool { return config.RuleName(name) == rule.Name })
}

// holder returns the record at an offset, or else the file's path, as the start of a finding's id.
func (p *pass) holder(offset int) string {
	if r := p.file.RecordAt(offset); r != nil && r.Span.Has(offset) && !r.IsNamed() {
		return r.Label
	}
	return p.file.Path
}

// replace returns the plan that rewrites a span of the file.
func (p *pass) replace(span source.Span, text string) edit.Plan {
	file := p.file.Path
	return func(d *edit.Draft) error {
		d.Replace(file, span, text)
		return nil
	}
}

// do makes a plan of a step that fails only through its draft.
func do(step func(*edit.Draft)) edit.Plan {
	return func(d *edit.Draft) error {
		step(d)
		return nil
	}
}

var quote = prose.Quote

// replaceWithin returns the plan that rewrites the first old in a span of the file.
func (p *pass) replaceWithin(span source.Span, old, text string) edit.Plan {
	file := p.file.Path
	return do(func(d *edit.Draft) {
		at := strings.Index(span.In(d.Text(file)), old)
		if at < 0 {
			d.Fail("%q is no longer in %s", old, file)
		}
		d.Replace(file, source.Range(at, at+len(old)).Shift(span.Start), text)
	})
}
