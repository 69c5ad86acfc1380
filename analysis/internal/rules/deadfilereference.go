package rules

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/record"
)

var deadFileReference = &Rule{
	Name: "dead-file-reference", Severity: Hint, Category: Judgment, advises: true,
	Summary: "A decision in force names a file that is nowhere in the workspace.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			if !r.Binds() {
				continue
			}
			var seen map[string]bool
			for _, named := range r.Paths {
				if seen[named.Text] || !p.isFileName(named.Text) && !p.mayBeFile(named.Text) || p.findsFile(named.Text) {
					continue
				}
				if seen == nil {
					seen = map[string]bool{}
				}
				seen[named.Text] = true
				p.reportDeadPath(r, named)
			}
		}
	},
}

func (p *pass) isFileName(token string) bool {
	return p.Config().For(p.file.Path).Vocabulary.IsFileName(token)
}

// mayBeFile reports whether a word is worth asking git about: "web/gate.ts" and "bin/deploy" are, and "and/or" and "Node.js" are not.
func (p *pass) mayBeFile(token string) bool {
	top, rest, _ := strings.Cut(token, "/")
	if p.History == nil || p.sparesGit() || top == "" || rest == "" || strings.HasSuffix(rest, "/") {
		return false
	}
	_, isDir := p.Stat(top)
	return isDir || path.Ext(token) != ""
}

func (p *pass) findsFile(token string) bool {
	for _, file := range []string{path.Join(path.Dir(p.file.Path), token), path.Join(".", token)} {
		if exists, _ := p.Stat(file); exists || p.notCheckedOut(file) {
			return true
		}
	}
	return len(p.Named(path.Base(token))) > 0
}

// looksOurs rules out what is mostly a file of the product's users: a bare name, an absolute
// path, and one in a hidden folder that the workspace lacks.
func (p *pass) looksOurs(token string) bool {
	top, _, nested := strings.Cut(path.Clean(token), "/")
	if nested && strings.HasPrefix(top, ".") && top != ".." {
		exists, _ := p.Stat(top)
		return exists
	}
	return nested && top != ""
}

func (p *pass) reportDeadPath(r *index.Record, named record.Phrase) {
	f := Finding{ID: r.Label + ":" + named.Text, Message: fmt.Sprintf("%s names %s, which is nowhere in the workspace", r.Label, quote(named.Text))}
	for _, file := range []string{path.Join(".", named.Text), path.Join(path.Dir(p.file.Path), named.Text)} {
		if p.History == nil || p.sparesGit() {
			break
		}
		if existed, to := p.History.Fate(file); to != "" {
			f.Severity, f.Message = Info, f.Message+"; git shows that it moved to "+to
			f.Fixes = []Fix{{Title: "Change it to " + to, Plan: p.replace(named.Span, to)}}
			break
		} else if existed {
			f.Severity, f.Message = Info, f.Message+"; git shows that it was deleted"
			break
		}
	}
	if f.Severity != Info && (!p.isFileName(named.Text) || !p.looksOurs(named.Text)) {
		return
	}
	if f.Fixes == nil {
		f.Message += "; update the path, or note what retired it"
	}
	file, rule := p.file.Path, p.rule.Name
	f.Fixes = append(f.Fixes, Fix{Title: "Note that a later decision retired it", Prompt: "The decision that retired it", Plan: do(func(d *edit.Draft) {
		style.Ignore(d, file, named.Span.Start, rule, "retired by "+strings.ReplaceAll(cmp.Or(d.Answer, "a later decision"), "--", "-"))
	})})
	p.report(named.Span, f)
}
