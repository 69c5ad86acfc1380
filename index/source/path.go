package source

import "strings"

// Holds reports whether a path is dir or is inside it. Both are from the root, with slashes.
func Holds(dir, file string) bool {
	return dir == "." || strings.HasPrefix(file, dir) && (len(file) == len(dir) || file[len(dir)] == '/')
}
