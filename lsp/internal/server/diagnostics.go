package server

import (
	"fmt"
	"hash/maphash"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/analysis"
	"declog/index"
	"declog/index/config"
	"declog/index/source"
)

// shown is what the client was last told of a file that has findings.
type shown struct {
	uri      uri.URI
	digest   uint64 // of the diagnostics; 0 stands for none
	counts   tally
	mendable []*analysis.Rule // the rules with a safe fix there
}

// A publication is a file's diagnostics, ready to send.
type publication struct {
	path   string
	params protocol.PublishDiagnosticsParams
	shown  shown
	must   bool // it answers a new version of a buffer
}

// batch is how many links and records are checked in one hold of the index, between which a keystroke can get in.
const batch = 256

// maxRanges bounds the memory of where findings in closed files were, which retyping a heading needs again and again.
const maxRanges = 4096

type diagnoser struct {
	*folder
	tracker analysis.Tracker
	env     analysis.Env
	config  *config.Config
	seed    maphash.Seed
	ranges  map[place]protocol.Range
}

// diagnose keeps the client's diagnostics current until the folder stops, and then withdraws them.
func (f *folder) diagnose(replaces []*folder) {
	defer close(f.finished)
	for _, old := range replaces {
		<-old.finished
	}
	d := &diagnoser{folder: f, seed: maphash.MakeSeed()}
	hourly := time.NewTicker(time.Hour) // the calendar rules move at midnight
	defer hourly.Stop()
	for slow := f.slow; ; {
		select {
		case <-f.ctx.Done():
			d.withdraw()
			return
		case <-slow:
			slow = nil
		case <-f.recheck:
		case <-hourly.C:
		}
		if isClosed(f.ready) {
			guarded("checking", d.settle)
		} else if isClosed(f.slow) {
			guarded("checking", d.glimpse)
		}
	}
}

func (d *diagnoser) takeTouched() map[string]bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	touched := d.touched
	d.touched = map[string]bool{}
	return touched
}

// glimpse reports the dead links of open files while the index is still being built.
func (d *diagnoser) glimpse() {
	for file := range d.takeTouched() {
		if doc := d.document(file); doc != nil {
			d.early.View(file, doc.text, func(s index.Snapshot) {
				if f := s.File(file); f != nil {
					if p, ok := d.prepare(d.newView(s), analysis.Result{Path: file, Findings: analysis.Check(s, d.folder.env(), f)}); ok {
						d.publish(p)
					}
				}
			})
		}
	}
}

// settle checks whatever has changed, open files first, until nothing has.
func (d *diagnoser) settle() {
	checked := false
	for more := true; more && d.ctx.Err() == nil; {
		var publications []publication
		touched, open := d.takeTouched(), d.openPaths()
		d.workspace.Sync(func(s index.Snapshot, changes index.Changes) {
			env := d.folder.env()
			changes.All = changes.All || !env.Today.Equal(d.env.Today) || env.History != d.env.History
			d.env = env
			d.tracker.Note(s, changes)
			for file := range touched {
				d.tracker.Touch(file)
			}
			if d.ranges == nil || len(d.ranges) > maxRanges {
				d.ranges = map[place]protocol.Range{}
			}
			v := d.newView(s)
			v.ranges = d.ranges
			if d.config != s.Config() {
				publications = d.reconfigure(v)
			}
			for _, result := range d.tracker.Next(s, env, slices.Concat(open, slices.Collect(maps.Keys(touched))), batch) {
				if p, ok := d.prepare(v, result); ok {
					p.must = touched[result.Path] && d.document(result.Path) != nil && len(s.Logs()) > 0
					publications = append(publications, p)
				}
				checked = true
			}
			more, checked = d.tracker.Dirty(), checked || changes.All
		})
		for _, p := range publications {
			d.publish(p)
		}
		if more && !d.tracker.Urgent() {
			d.yieldToTyping()
		}
	}
	d.mu.Lock()
	d.settled = len(d.steps)+len(d.touched)+len(d.recheck) == 0 && (d.readDisk == nil || isClosed(d.readDisk))
	d.mu.Unlock()
	if checked {
		d.server.announce()
	}
}

// yieldToTyping leaves the cores to a keystroke, until it needs checking or its time is up.
func (d *diagnoser) yieldToTyping() {
	runtime.Gosched()
	if rest := d.keystrokeTimeLeft(); rest > 0 {
		select {
		case <-d.recheck:
		case <-time.After(rest):
		}
	}
}

// prepare converts a file's findings. It fails if a newer text is on its way, which will be checked in turn.
func (d *diagnoser) prepare(v *view, result analysis.Result) (publication, bool) {
	p := publication{path: result.Path, params: protocol.PublishDiagnosticsParams{URI: v.uri(result.Path), Diagnostics: []protocol.Diagnostic{}}}
	doc := d.document(result.Path)
	if doc == nil && !d.holds(result.Path) {
		return p, true
	}
	if doc != nil {
		if text, _ := v.Text(result.Path); text != doc.text {
			return p, false
		}
		p.params.Version.Set(doc.version)
	}
	for _, finding := range result.Findings {
		p.params.Diagnostics = append(p.params.Diagnostics, v.diagnostic(finding))
		p.shown.counts[finding.Severity]++
		if finding.SafeFix() != nil && !slices.Contains(p.shown.mendable, finding.Rule) {
			p.shown.mendable = append(p.shown.mendable, finding.Rule)
		}
	}
	if f := v.File(result.Path); v.unread[result.Path] && f != nil && !f.Garbled {
		d.changed(result.Path)
		return p, false
	}
	p.params.Diagnostics = append(p.params.Diagnostics, configDiagnostics(v, result.Path)...)
	return p, true
}

func (d *diagnoser) publish(p publication) {
	if len(p.params.Diagnostics) > 0 {
		encoded, _ := protocol.Marshal(p.params.Diagnostics)
		p.shown.uri, p.shown.digest = p.params.URI, maphash.Bytes(d.seed, encoded)|1
	}
	d.mu.Lock()
	was := d.shown[p.path]
	d.counts.add(was.counts, -1)
	d.counts.add(p.shown.counts, +1)
	if p.shown.digest == 0 {
		delete(d.shown, p.path)
	} else {
		d.shown[p.path] = p.shown
	}
	d.mu.Unlock()
	if (was.digest != p.shown.digest || p.must) && !d.server.shuttingDown.Load() {
		d.server.conn.Notify(protocol.MethodTextDocumentPublishDiagnostics, &p.params)
	}
}

func (d *diagnoser) withdraw() {
	if d.server.ctx.Err() != nil {
		return
	}
	d.mu.Lock()
	all := maps.Clone(d.shown)
	d.mu.Unlock()
	for file, was := range all {
		d.publish(publication{path: file, params: protocol.PublishDiagnosticsParams{URI: was.uri, Diagnostics: []protocol.Diagnostic{}}})
	}
	d.server.announce()
}

// reconfigure shows the mistakes of a new configuration, and clears those of the old.
func (d *diagnoser) reconfigure(v *view) (publications []publication) {
	var before []config.Problem
	if d.config != nil {
		before = d.config.Problems
	}
	d.config = v.Config()
	if problems := d.config.Problems; len(problems) > 0 && !slices.Equal(before, problems) {
		go d.server.show(protocol.MessageTypeWarning, fmt.Sprint(problems[0]))
	}
	for _, problem := range slices.Concat(before, d.config.Problems) {
		if !filepath.IsAbs(problem.Path) {
			diagnostics := append([]protocol.Diagnostic{}, configDiagnostics(v, problem.Path)...)
			publications = append(publications, publication{path: problem.Path, params: protocol.PublishDiagnosticsParams{URI: v.uri(problem.Path), Diagnostics: diagnostics}})
		}
	}
	return publications
}

func configDiagnostics(v *view, file string) (diagnostics []protocol.Diagnostic) {
	for _, problem := range v.Config().Problems {
		if problem.Path == file {
			m := v.mapper(file)
			line := source.Line(m.Text(), m.Offset(source.Position{Line: problem.Line - 1})).Trim(m.Text())
			diagnostics = append(diagnostics, protocol.Diagnostic{
				Range: v.span(file, line), Severity: protocol.DiagnosticSeverityError,
				Source: protocol.NewOptional("declog"), Code: protocol.String("configuration"), Message: protocol.String(problem.Message),
			})
		}
	}
	return diagnostics
}

func (v *view) diagnostic(f analysis.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range: v.span(f.Path, f.Span), Severity: protocol.DiagnosticSeverity(f.Severity),
		Source: protocol.NewOptional("declog"), Code: protocol.String(f.Rule.Name), Message: protocol.String(f.Message),
	}
	for _, r := range f.Related {
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: v.location(r.Location), Message: r.Message})
	}
	return d
}
