package rules

import (
	"fmt"

	"declog/index/source"
)

var unreadableFile = &Rule{
	Name: "unreadable-file", Severity: Warning, Category: Judgment, scope: anyPage,
	Summary: "A file in a log is past a limit, is not valid UTF-8, or cannot be read.",
	run: func(p *pass) {
		f := p.file
		switch {
		case f.Unreadable == "" || f.Conflicts != nil:
			return
		case f.Source: // it is indexed because a rule would have read it
			if !f.Garbled || !f.NamedAsText() {
				return
			}
		case !p.concernsLog():
			return
		}
		message := fmt.Sprintf("this file cannot be checked: %s", f.Unreadable)
		if !f.Garbled {
			message = fmt.Sprintf("this file is checked but cannot be fixed: %s; save it as UTF-8", f.Unreadable)
		}
		p.report(source.Span{}, Finding{ID: f.Path, Message: message})
	},
}

// concernsLog goes by a file's place alone, since what is in it may be unknown.
func (p *pass) concernsLog() bool {
	return p.file.Named || p.LogAt(p.file.Path) != nil || p.file.NamedAsLog()
}
