package rules

import (
	"fmt"
	"hash/crc32"
	"path"
	"slices"
	"strings"

	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/config"
	"declog/index/schema"
	"declog/index/source"
)

var schemaRule = &Rule{
	Name: "schema", Severity: Error, Category: Judgment, scope: anyFile,
	Summary: "Front matter, or a line of events.jsonl, breaks its JSON Schema.",
	run: func(p *pass) {
		for _, wiki := range p.Wikis() {
			p.checkInWiki(wiki)
		}
		p.checkLogSchema()
	},
}

// schemas is keyed by content, so workspaces can share it.
var schemas schema.Cache

func (p *pass) checkInWiki(wiki string) {
	from := schema.Source{Path: path.Join(wiki, config.WikiSchema), Typed: true}
	typeOf := func(file string) schema.Type {
		if dir, t := schema.Place(file); dir == wiki {
			return t
		}
		return ""
	}
	t := typeOf(p.file.Path)
	if t == "" && p.file.Path != from.Path {
		return
	}
	s, fault := schemas.Load(from, p.ConfinedText)
	for _, needed := range schema.WikiTypes {
		if fault == nil && s.Lacks(needed) != nil && p.file.Path == from.Path &&
			slices.ContainsFunc(p.Paths(), func(file string) bool { return typeOf(file) == needed }) {
			fault = s.Lacks(needed)
		}
	}
	if fault != nil {
		p.reportFault(from.Path, fault, func(file string) bool { return typeOf(file) != "" })
		return
	}
	text, err := p.Text(p.file.Path)
	switch {
	case err != nil || t == "": // a file that changed under us is about to be checked again
	case t == schema.Event:
		for line := range s.CheckEvents(text) {
			if len(line.Problems) > 0 {
				p.reportProblems(fmt.Sprintf("%s:%08x", p.file.Path, crc32.ChecksumIEEE([]byte(line.Span.In(text)))), line.Problems)
			}
		}
	default:
		d := schema.ParseDocument(p.file.Path, text)
		p.reportProblems(p.file.Path, s.CheckDocument(t, d))
		p.checkNames(wiki, d)
	}
}

// checkNames reports an id that another document has too, and references to ids that none has.
func (p *pass) checkNames(wiki string, d *schema.Document) {
	if d.ID != "" {
		var rivals []string
		for _, f := range p.WikiDocuments(wiki, d.Name) {
			if f != p.file {
				rivals = append(rivals, f.Path)
			}
		}
		if len(rivals) > 0 {
			where := rivals[0]
			if len(rivals) > 1 {
				where += " and " + prose.Count(len(rivals)-1, "other")
			}
			p.report(d.IDSpan(), Finding{
				ID:      p.file.Path + ":duplicate:" + d.ID,
				Message: fmt.Sprintf("in project %s, the id %s is also that of %s; give one another id", d.Project, quote(d.ID), where),
			})
		}
	}
	for _, orphan := range d.Orphans(func(name schema.Name) bool { return len(p.WikiDocuments(wiki, name)) > 0 }) {
		p.report(orphan.Span, Finding{
			ID:      strings.Join([]string{p.file.Path, orphan.Field, orphan.Ref}, ":"),
			Message: orphan.Reason + "; correct the id, or write PROJECT/ID for another project's",
		})
	}
}

func (p *pass) checkLogSchema() {
	schemaOf := func(file string) string {
		if log := p.Config().LogAt(file); log != nil {
			return string(log.Schema)
		}
		return ""
	}
	from := schema.Source{Path: schemaOf(p.file.Path)}
	if slices.ContainsFunc(p.Config().Logs, func(log config.Log) bool { return string(log.Schema) == p.file.Path }) {
		from.Path = p.file.Path
	} else if from.Path == "" || p.file.Whole() == nil {
		return
	}
	s, fault := schemas.Load(from, p.ConfinedText)
	if fault != nil {
		p.reportFault(from.Path, fault, func(file string) bool {
			if schemaOf(file) != from.Path {
				return false
			}
			p.Watch(file)
			return isChecked(p.File(file)) && p.File(file).Whole() != nil
		})
	} else if text, err := p.Text(p.file.Path); err == nil && p.file.Path != from.Path {
		p.reportProblems(p.file.Path, s.CheckDocument(schema.Record, schema.ParseDocument(p.file.Path, text)))
	}
}

func (p *pass) reportProblems(holder string, problems []schema.Problem) {
	for _, problem := range problems {
		p.report(problem.Span, Finding{ID: strings.TrimSuffix(holder+":"+problem.Field, ":"), Message: problem.String()})
	}
}

// reportFault reports a broken schema once: in its own file if rules run there, else in the first that it governs.
func (p *pass) reportFault(schemaFile string, fault *schema.Fault, governs func(file string) bool) {
	bearer := schemaFile
	if !isChecked(p.File(schemaFile)) {
		paths := p.Paths()
		if i := slices.IndexFunc(paths, func(file string) bool { return governs(file) && isChecked(p.File(file)) }); i >= 0 {
			bearer = paths[i]
		}
	}
	switch {
	case bearer != p.file.Path:
	case bearer == fault.Path:
		p.report(fault.Span, Finding{ID: schemaFile, Message: "this schema cannot be used: " + fault.Message})
	default:
		p.report(source.Span{}, Finding{ID: schemaFile, Message: "the schema cannot be used: " + fault.Error()})
	}
}

func isChecked(f *index.File) bool { return f != nil && !f.Garbled && !f.Template }
