package rules

import (
	"fmt"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/config"
)

// reportSharedWord reports a status word of the log's own, if r is the first record to use it.
func (p *pass) reportSharedWord(r *index.Record) {
	users := 0
	for _, series := range r.Series.Log.Series {
		for _, other := range p.Members(series) {
			if other.Status.Meaning != "" || other.Status.Placeholder || !strings.EqualFold(other.Status.Word, r.Status.Word) {
				continue
			}
			if users++; users == 1 && other != r {
				return
			}
		}
	}
	word := strings.ToLower(strings.Join(strings.Fields(r.Status.Word), " "))
	f := Finding{
		ID: r.Series.Log.Path + ":status:" + word, Severity: Info,
		Message: fmt.Sprintf("%d records have the status %s, so their state is unknown; say what it means under words.statuses in %s", users, quote(r.Status.Word), config.Name),
	}
	for _, meaning := range r.Kind().Meanings() {
		f.Fixes = append(f.Fixes, Fix{Title: fmt.Sprintf("Read %s as %s", quote(r.Status.Word), meaning), Broad: true, Plan: do(func(d *edit.Draft) {
			style.AddToSetting(d, config.Name, word, "words", "statuses", string(meaning))
		})})
	}
	p.report(r.Status.Span, f)
}
