package index

import (
	"slices"
	"strings"

	"declog/index/config"
	"declog/index/internal/layout"
	"declog/index/record"
)

// Covers reports whether one of the record's claims applies to a path. A pattern with no glob
// of its own applies where the record does, or else everywhere.
func (r *Record) Covers(claim record.Claim, file string) bool {
	globs := r.Globs(claim)
	if claim.Key != record.AppliesToKey && r.File.Log.Path != "." && layout.Holds(r.File.Log.Path, file) || file == r.File.Path {
		return false
	}
	if scope := r.scope(); len(claim.Globs) > 0 && len(scope) > 0 && !matchesAny(scope, file) && !isRooted(claim.Globs) {
		return false
	}
	return len(globs) == 0 || matchesAny(globs, file)
}

// Globs returns the globs of a claim, or those of the record if it has none.
func (r *Record) Globs(claim record.Claim) []string {
	if len(claim.Globs) > 0 {
		return claim.Globs
	}
	return r.scope()
}

func (r *Record) scope() (globs []string) {
	for _, claim := range r.Claims {
		if claim.Key == record.AppliesToKey {
			globs = append(globs, claim.Globs...)
		}
	}
	return globs
}

func matchesAny(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return config.Glob(strings.TrimSuffix(glob, "/")).Match(file) })
}

// isRooted reports whether globs name their own place, as deploy/*.yaml does. One such as
// **/*.go names only a kind of file, and so is narrowed by "Applies to".
func isRooted(globs []string) bool {
	return !slices.ContainsFunc(globs, func(glob string) bool { return strings.HasPrefix(glob, "**") })
}
