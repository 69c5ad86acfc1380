package link

import (
	"strings"

	"declog/index/markdown"
)

// SpellPath returns the path by which a link in one file leads to another on GitHub.
// It starts with / or ./ if like does. like may be nil.
func SpellPath(from, to string, like *markdown.Link) string {
	written := markdown.Relative(from, to)
	switch {
	case like == nil:
	case strings.HasPrefix(like.Target, "/"):
		return "/" + markdown.EscapePath(to)
	case strings.HasPrefix(like.Target, "./") && written != "." && !strings.HasPrefix(written+"/", "../"):
		return "./" + written
	}
	return written
}
