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
	globs := r.Globs(claim)
	if claim.Key != record.AppliesToKey && r.File.Log.Path != "." && source.Holds(r.File.Log.Path, file) || file == r.File.Path {
		return false
	}
	return len(globs) == 0 || matchesAny(globs, file)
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

func matchesAny(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return config.Glob(strings.TrimSuffix(glob, "/")).Match(file) })
}
