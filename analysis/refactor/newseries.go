package refactor

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/record"
)

// defaultLog is where a repository's first record goes.
const defaultLog = "docs/decisions"

// chooseSeries returns the series that a new record joins, or a new one for it to start.
func chooseSeries(d *edit.Draft, spec Spec) (*index.Series, error) {
	suits := func(s *index.Series) bool {
		decides := func(kind record.Kind) bool { return kind == "" || kind == record.Decision || kind == record.ADR }
		return s.Kind() == spec.Kind || decides(spec.Kind) && decides(s.Kind())
	}
	if len(spec.changes()) > 0 && spec.Log == "" && (spec.Kind == "" || suits(spec.changes()[0].Series)) {
		return spec.changes()[0].Series, nil
	}
	logs, hasSuited := d.Logs(), func(log *index.Log) bool { return slices.ContainsFunc(log.Series, suits) }
	related := slices.Concat(spec.Resolves, spec.changes())
	if spec.RFC != nil && slices.ContainsFunc(spec.RFC.Series.Log.Series, suits) {
		related = append(related, spec.RFC)
	}
	if spec.RFC != nil && len(related) == 0 && len(logs) > 2 { // of several logs of ADRs, the one beside the RFC's, or else a new one
		home := spec.RFC.Series.Log
		logs = slices.DeleteFunc(slices.Clone(logs), func(log *index.Log) bool { return log == home || path.Dir(log.Path) != path.Dir(home.Path) })
		if len(logs) == 0 {
			logs = []*index.Log{home}
		}
	}
	if spec.Log != "" {
		logs = slices.DeleteFunc(slices.Clone(logs), func(log *index.Log) bool { return log.Path != spec.Log && log != d.LogAt(spec.Log) })
	} else if len(related) > 0 && (slices.ContainsFunc(related[0].Series.Log.Series, suits) || spec.RFC != nil || !slices.ContainsFunc(logs, hasSuited)) {
		logs = []*index.Log{related[0].Series.Log}
	}

	var all, candidates []*index.Series
	for _, log := range logs {
		all = append(all, log.Series...)
	}
	candidates = narrow(slices.DeleteFunc(slices.Clone(all), func(s *index.Series) bool { return !suits(s) }), spec)
	if len(candidates) == 0 && spec.Kind == "" && len(spec.Resolves) == 0 {
		candidates = narrow(slices.DeleteFunc(all, func(s *index.Series) bool { return s.Kind() != record.RFC }), spec)
	}
	if len(candidates) > 0 && !slices.ContainsFunc(candidates, func(s *index.Series) bool { return s.Dir != candidates[0].Dir }) {
		return slices.MaxFunc(candidates, func(a, b *index.Series) int { return len(d.Members(a)) - len(d.Members(b)) }), nil
	}
	if len(candidates) > 1 || len(logs) > 1 && spec.Kind != record.RFC {
		var places []string
		for _, s := range candidates {
			places = append(places, s.Dir)
		}
		if places == nil {
			for _, log := range logs {
				places = append(places, log.Path)
			}
		}
		return nil, fmt.Errorf("there are several logs; choose one with --log: %s", strings.Join(slices.Compact(places), ", "))
	}
	if len(spec.changes()) > 0 && len(logs) > 0 && spec.Kind == "" {
		return nil, fmt.Errorf("%s has no decisions, so a record there cannot change %s; leave out --log", spec.Log, spec.changes()[0].Label)
	}
	return startSeries(d, spec, logs), nil
}

// narrow keeps the series that start at the folder that was named or, with none named, those at the top of their log.
func narrow(candidates []*index.Series, spec Spec) []*index.Series {
	for dir := spec.Log; ; dir = path.Dir(dir) {
		kept := slices.DeleteFunc(slices.Clone(candidates), func(s *index.Series) bool { return s.Dir != cmp.Or(dir, s.Log.Path) })
		if len(kept) > 0 {
			return kept
		}
		if dir == "" || dir == "." {
			return candidates
		}
	}
}

var prefixes = map[record.Kind]string{record.Decision: "D", record.Question: "Q", record.Rejected: "R", record.ADR: "ADR", record.RFC: "RFC"}

func startSeries(d *edit.Draft, spec Spec, logs []*index.Log) *index.Series {
	kind := cmp.Or(spec.Kind, record.ADR)
	if spec.Kind == "" && len(spec.Resolves) > 0 {
		kind = record.Decision
	}
	series := &index.Series{Prefix: prefixes[kind], Log: &index.Log{Path: cmp.Or(spec.Log, defaultLog)}}
	if len(logs) > 0 {
		series.Log = logs[0]
	}
	series.Dir = cmp.Or(spec.Log, series.Log.Path)
	if shape.KeepsFiles(kind) && record.IsMarkdown(series.Dir) {
		series.Dir = path.Join(path.Dir(series.Dir), string(kind))
	}
	if spec.RFC != nil && spec.Log == "" && record.PrefixFromPath(spec.RFC.File.Path) == "RFC" {
		series.Dir = path.Join(path.Dir(spec.RFC.Series.Log.Path), "adr")
	}
	if len(d.Logs()) == 0 {
		d.Note("started a log in %s", series.Dir)
	}
	return series
}
