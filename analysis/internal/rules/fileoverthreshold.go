package rules

import (
	"fmt"
	"strconv"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/analysis/refactor"
	"declog/index/config"
)

var fileOverThreshold = &Rule{
	Name: "file-over-threshold", Severity: Info, Category: Judgment,
	Summary: "A file of several records has more than 350 lines.",
	run: func(p *pass) {
		file, settings := p.file, p.Config().For(p.file.Path)
		if len(file.Records) < 2 || file.Lines <= settings.FileLines {
			return
		}
		f := Finding{ID: file.Path, Message: fmt.Sprintf("this file has %d lines, more than %d; split it, or raise the threshold", file.Lines, settings.FileLines)}
		for _, by := range refactor.SplitKeys {
			if len(refactor.Parts(p.Snapshot, file, by)) > 0 {
				f.Fixes = append(f.Fixes, Fix{Title: "Split it by " + by, Broad: true, Plan: refactor.SplitBy(file, by)})
			}
		}
		limit := (file.Lines/100 + 1) * 100
		f.Fixes = append(f.Fixes, Fix{Title: fmt.Sprintf("Raise the threshold to %d", limit), Broad: true, Plan: do(func(d *edit.Draft) {
			if settings.House != "" && style.HasSetting(d, settings.House, "file_threshold") {
				style.SetSetting(d, settings.House, strconv.Itoa(limit), "file_threshold")
			} else {
				style.SetSetting(d, config.Name, strconv.Itoa(limit), "thresholds", "file_lines")
			}
		})})
		span := file.Records[0].Name()
		if len(file.Headings) > 0 {
			span = file.Headings[0].Span
		}
		p.report(span, f)
	},
}
