package rules

import (
	"fmt"

	"declog/index/source"
)

var unreadableFile = &Rule{
	Name: "unreadable-file", Severity: Warning, Category: Judgment, scope: anyPage,
	Summary: "A file in a log is past a limit, is not valid UTF-8, or cannot be read.",
	Doc: "The message names the cause. UTF-16 with a BOM is still checked. Such a file is never rewritten. The limits are in [performance.md](performance.md#limits).\n\n" +
		"Code that a claim covers, and a wiki's events, are searched in any encoding that extends ASCII. They get this finding only if they cannot be read at all; images and other binary files never do.",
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
