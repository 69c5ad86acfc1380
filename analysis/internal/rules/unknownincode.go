package rules

import "fmt"

// checkComments reports, for unknown-record, the comments of a source file that cite a record which does not exist.
func (p *pass) checkComments() {
	if !p.file.Source || !p.Code && !p.IsOpen(p.file.Path) {
		return
	}
	for _, m := range p.file.Mentions {
		found, home := p.Mentioned(p.file, m)
		if len(found) > 0 || home == nil || m.ID.Number == 0 || m.MayBeInternetRFC() || !p.Legible(home.Log) {
			continue
		}
		if p.inOtherFormat(home, m.ID) || p.isGap(home, m.ID) || p.meansNoRecord(home, m) {
			continue
		}
		label := fmt.Sprintf("%s-%0*d", m.ID.Prefix, m.Digits, m.ID.Number)
		p.report(m.Span, Finding{
			ID: p.file.Path + ":" + label, Severity: Info,
			Message: fmt.Sprintf("%s is not a record of %s; correct it, or write the record", quote(label), home.Log.Path),
		})
	}
}
