package tree

import (
	"io/fs"
	"path"
	"strings"
	"sync"

	"declog/index/internal/files"
	"declog/index/record"
)

// A listing is the names in one folder. Its views are built on first use, so that mending
// many dead links into a large folder does not read it through for each.
type listing struct {
	isDir               map[string]bool
	sorted              func() []string
	bySpelling, byTitle func() map[string][]string
}

func newListing(from files.Source, dir string, entries []fs.DirEntry) *listing {
	l := &listing{isDir: make(map[string]bool, len(entries))}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
		l.isDir[names[i]] = entry.IsDir() || entry.Type()&fs.ModeSymlink != 0 && files.IsDir(from, path.Join(dir, names[i]))
	}
	l.sorted = sync.OnceValue(func() (marked []string) {
		for _, name := range names {
			if l.isDir[name] {
				name += "/"
			}
			marked = append(marked, name)
		}
		return marked
	})
	groupBy := func(key func(string) string) func() map[string][]string {
		return sync.OnceValue(func() map[string][]string {
			groups := map[string][]string{}
			for _, name := range names {
				groups[key(name)] = append(groups[key(name)], name)
			}
			delete(groups, "")
			return groups
		})
	}
	l.bySpelling, l.byTitle = groupBy(spelling), groupBy(title)
	return l
}

func spelling(name string) string {
	name = strings.ToLower(record.Stem(name))
	start := strings.IndexAny(name, "0123456789")
	if start < 0 {
		return name
	}
	return name[:start] + strings.TrimLeft(name[start:], "0")
}

// title returns what follows the number in a record's file name.
func title(name string) string {
	parsed, _ := record.ParseName(name)
	return strings.ToLower(parsed.Stem[parsed.End:])
}
