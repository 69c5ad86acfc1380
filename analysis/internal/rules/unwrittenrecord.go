package rules

import "declog/index/record"

// stubSize is the most bytes of a record that may have no Decision at all. A longer one has it under another name.
const stubSize = 1_000

var unwrittenRecord = &Rule{
	Name: "unwritten-record", Severity: Warning, Category: Judgment,
	Summary: "A record's Decision is blank, or is still its template's.",
	run: func(p *pass) {
		for _, r := range p.file.Records {
			if r.Kind() == record.Question || r.State() == record.Ended || r.Decision.Digest != 0 || r.Form.HasColumns() {
				continue
			}
			f := Finding{ID: r.Label, Message: r.Label + " decides nothing yet; write its Decision"}
			switch {
			case r.Prompted:
				f.Message = r.Label + " still has its template's Decision; write its own"
			case r.Decision.Binding == nil && (r.Span.Len() > stubSize || !p.Habits(r.Series).Decides):
				continue
			case r.Decision.Binding == nil:
				f.Message, f.Guess = r.Label+" has no Decision, though nearly all the others do; write one", true
			}
			if !r.Binds() {
				f.Severity = Info
			}
			p.report(r.Name(), f)
		}
	},
}
