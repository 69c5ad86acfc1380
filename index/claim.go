package index

import (
	"slices"
	"strings"

	"declog/index/config"
	"declog/index/record"
	"declog/index/source"
)

// Covers reports whether one of the record's claims applies to a path. A pattern with no glob
// of its own applies where the record does, or else everywhere.
func (r *Record) Covers(claim record.Claim, file string) bool {
	if r.isExempt(claim, file) || claim.Unclear != "" || matchesAny(claim.Except, file) {
		return false
	}
	if claim.Globs != nil || claim.Key == record.AppliesToKey {
		return claim.Globs == nil || matchesAny(claim.Globs, file)
	}
	scoped, inScope := false, false
	for _, scope := range r.Claims {
		if scope.Key != record.AppliesToKey {
			continue
		}
		if matchesAny(scope.Except, file) {
			return false
		}
		scoped, inScope = scoped || scope.Globs != nil, inScope || matchesAny(scope.Globs, file)
	}
	return inScope || !scoped
}

// isExempt reports whether a claim skips a file that may quote its pattern: the record, its log, and declog's own files.
func (r *Record) isExempt(claim record.Claim, file string) bool {
	log := r.File.Log.Path
	return file == r.File.Path || claim.Key != record.AppliesToKey && (log != "." && source.Holds(log, file) || config.IsOwnFile(file))
}

// Globs returns the globs of a claim, or those of the record if it has none.
func (r *Record) Globs(claim record.Claim) []string {
	if len(claim.Globs) > 0 {
		return claim.Globs
	}
	var globs []string
	for _, scope := range r.Claims {
		if scope.Key == record.AppliesToKey {
			globs = append(globs, scope.Globs...)
		}
	}
	return globs
}

// Reaches reports whether a glob of a claim matches any file that the claim could cover.
func (s Snapshot) Reaches(r *Record, claim record.Claim, glob string) bool {
	s.note(aboutDisk, "", "", 0)
	question := strings.Join([]string{r.File.Path, r.File.Log.Path, string(claim.Key), glob}, "\n")
	return s.state.tree.Any(question, func(file string) bool { return !r.isExempt(claim, file) && matchesAny([]string{glob}, file) })
}

func matchesAny(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return config.Glob(strings.TrimSuffix(glob, "/")).Match(file) })
}
