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

	"declog/analysis"
	"declog/index"
	"declog/index/config"
	"declog/index/source"
)

// A publication is a file's diagnostics, ready to send.
type publication struct {
	path   string
	params protocol.PublishDiagnosticsParams
	shown  shown
	always bool // send it even if unchanged, since it answers a new version of a buffer
}

// batch is how many links and records are checked in one hold of the index, between which a keystroke can get in.
const batch = 256

// maxRanges bounds the cache of positions in closed files. Retyping a heading needs the same ones at each keystroke.
const maxRanges = 4096

// A diagnoser checks what has changed in a folder, and publishes the findings. It is one goroutine.
type diagnoser struct {
	*folder
	tracker analysis.Tracker
	env     analysis.Env
	config  *config.Config
	ranges  map[place]protocol.Range
	early   []string // the buffers that have had only the preview's check
}

// diagnose keeps the client's diagnostics current until the folder stops, and then withdraws them.
func (f *folder) diagnose(replaces []*folder) {
	defer f.published.withdrawn.reach()
	for _, old := range replaces {
		<-old.published.withdrawn
	}
	d := &diagnoser{folder: f}
	hourly := time.NewTicker(time.Hour) // the calendar rules move at midnight
	defer hourly.Stop()
	for slow := f.startup.slow; ; {
		select {
		case <-f.ctx.Done():
			d.withdraw()
			return
		case <-slow:
			slow = nil
		case <-f.recheck:
		case <-hourly.C:
		}
		if f.startup.scanned.reached() {
			guarded("checking", d.checkChanges)
		} else if f.startup.slow.reached() {
			guarded("checking", d.checkEarly)
		}
	}
}

// checkEarly reports the dead links of open files while the index is still being built.
func (d *diagnoser) checkEarly() {
	for file := range d.buffers.takeUnchecked() {
		if doc := d.document(file); doc != nil {
			d.early = append(d.early, file)
			d.startup.preview.View(file, doc.text, func(s index.Snapshot) {
				if f := s.File(file); f != nil {
					if p, ok := d.prepare(d.newView(s), analysis.Result{Path: file, Findings: analysis.Check(s, d.folder.env(), f)}); ok {
						d.publish(p)
					}
				}
			})
		}
	}
}

// checkChanges checks whatever has changed, open files first, until nothing has.
func (d *diagnoser) checkChanges() {
	for _, file := range d.early {
		d.buffers.markUnchecked(file)
	}
	d.early = nil
	checked := false
	for more := true; more && d.ctx.Err() == nil; {
		var publications []publication
		touched, open := d.buffers.takeUnchecked(), d.buffers.paths()
		d.workspace.Sync(func(s index.Snapshot, changes index.Changes) {
			env := d.folder.env()
			changes.All = changes.All || !env.Today.Equal(d.env.Today) || env.History != d.env.History
			d.env = env
			if concernsOthers(changes, open) {
				d.server.refresh.ring()
			}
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
					p.always = touched[result.Path] && d.document(result.Path) != nil && len(s.Logs()) > 0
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
	if queued := d.changes.Load(); d.buffers.idle() && d.disk.idle() && !d.history.Busy() && len(d.recheck) == 0 {
		d.published.upTo.Store(queued)
	}
	if checked {
		d.server.sendStatus()
	}
}

// concernsOthers reports whether some open file may look different because another file changed.
func concernsOthers(changes index.Changes, open []string) bool {
	return slices.ContainsFunc(open, func(file string) bool {
		return changes.All || len(changes.Files) > 1 || len(changes.Files) == 1 && !changes.Files[file]
	})
}

// yieldToTyping leaves the cores to a keystroke, until it needs checking or its time is up.
func (d *diagnoser) yieldToTyping() {
	runtime.Gosched()
	if rest := d.buffers.typingPause(); rest > 0 {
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
	if doc.isStale() && v.File(result.Path) != nil {
		p.params.Diagnostics = append(p.params.Diagnostics, protocol.Diagnostic{
			Severity: protocol.DiagnosticSeverityHint, Source: protocol.NewOptional("declog"),
			Code: protocol.String("stale-buffer"), Message: protocol.String(staleMessage(result.Path)),
		})
	} else if doc != nil && !doc.isStale() {
		if text, _ := v.Text(result.Path); text != doc.text {
			return p, false
		}
		p.params.Version.Set(doc.version)
	}
	for _, finding := range result.Findings {
		p.params.Diagnostics = append(p.params.Diagnostics, v.diagnostic(finding))
		p.shown.counts[finding.Severity]++
		if finding.SafeFix() != nil && !slices.Contains(p.shown.fixable, finding.Rule) {
			p.shown.fixable = append(p.shown.fixable, finding.Rule)
		}
	}
	if f := v.File(result.Path); v.unread[result.Path] && f != nil && !f.Garbled {
		d.changedOnDisk(result.Path)
		return p, false
	}
	p.params.Diagnostics = append(p.params.Diagnostics, configDiagnostics(v, result.Path)...)
	return p, true
}

func (d *diagnoser) publish(p publication) {
	if len(p.params.Diagnostics) > 0 {
		encoded, _ := protocol.Marshal(p.params.Diagnostics)
		p.shown.uri, p.shown.digest = p.params.URI, maphash.Bytes(seed, encoded)|1
	}
	if differs := d.published.set(p.path, p.shown); (differs || p.always) && !d.server.shuttingDown.Load() {
		d.server.conn.Notify(protocol.MethodTextDocumentPublishDiagnostics, &p.params)
	}
}

func (d *diagnoser) withdraw() {
	if d.server.ctx.Err() != nil {
		return
	}
	for file, was := range d.published.all() {
		d.publish(publication{path: file, params: protocol.PublishDiagnosticsParams{URI: was.uri, Diagnostics: []protocol.Diagnostic{}}})
	}
	d.server.sendStatus()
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
