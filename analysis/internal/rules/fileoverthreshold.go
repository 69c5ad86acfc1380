package rules

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/refactor"
	"declog/index/config"
	"declog/index/source"
)

var fileOverThreshold = &Rule{
	Name: "file-over-threshold", Severity: Info, Category: Judgment,
	Summary: "A file of several records has more than 350 lines.",
	Doc:     "The choices are to split it by kind, year or domain, or to raise the threshold to the next hundred.",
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
			if settings.House == "" || !setNumber(d, settings.House, "file_threshold", limit) {
				setThreshold(d, limit)
			}
		})})
		span := file.Records[0].Name()
		if len(file.Headings) > 0 {
			span = file.Headings[0].Span
		}
		p.report(span, f)
	},
}

// setNumber rewrites the value of a key in a YAML file, and reports whether the key is there.
func setNumber(d *edit.Draft, file, key string, n int) bool {
	m := regexp.MustCompile(`(?m)^[^#\n]*\b` + key + `["']?:\s*["']?(\d+)`).FindStringSubmatchIndex(d.Text(file))
	if m != nil {
		d.Replace(file, source.Range(m[2], m[3]), strconv.Itoa(n))
	}
	return m != nil
}

var thresholdsKey = regexp.MustCompile(`(?m)^\x{FEFF}?thresholds:[ \t]*(\{)?[^\r\n]*(?:\r?\n(?:[ \t]*(?:#.*)?\r?\n)*([ \t]+))?`)

func setThreshold(d *edit.Draft, limit int) {
	entry := fmt.Sprintf("file_lines: %d", limit)
	if !d.Exists(config.Name) {
		d.Create(config.Name, "")
	}
	text := d.Text(config.Name)
	switch m := thresholdsKey.FindStringSubmatchIndex(text); {
	case setNumber(d, config.Name, "file_lines", limit):
	case m == nil && (text == "" || strings.HasSuffix(text, "\n")):
		d.Insert(config.Name, len(text), "thresholds:\n  "+entry+"\n")
	case m == nil:
		d.Insert(config.Name, len(text), "\nthresholds:\n  "+entry+"\n")
	case m[2] >= 0:
		d.Insert(config.Name, m[3], entry+", ")
	case m[4] >= 0:
		d.Insert(config.Name, m[1], entry+"\n"+text[m[4]:m[5]])
	default:
		d.Insert(config.Name, m[1], "\n  "+entry)
	}
}
