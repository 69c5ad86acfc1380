// Package lazy puts off work that would otherwise slow every start.
package lazy

import (
	"regexp"
	"sync"
	"testing"
)

// Regexp returns a pattern that is compiled when first used. Under test it is compiled at once, so that a bad one is found.
func Regexp(pattern string) func() *regexp.Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
	if testing.Testing() {
		compiled()
	}
	return compiled
}
