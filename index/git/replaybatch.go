package git

import (
	"path"
	"slices"

	"declog/index/config"
	"declog/index/record"
)

// changed returns the files of a step that the index reads, sorted.
func (s step) changed() (files []string) {
	for file := range s.files {
		if s.scope.holds(file) && record.IsMarkdown(file) || path.Base(file) == config.Name || slices.Contains(config.ForeignNames, path.Base(file)) {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return files
}

func (s step) onlyAdds() bool {
	return !slices.ContainsFunc(s.changed(), func(file string) bool { return s.files[file] != 'A' || !record.IsMarkdown(file) })
}

// nextBatch returns the first steps, oldest first, that can be indexed in one move. A new file has every log arranged afresh,
// so steps that only add pages go together. They add an eighth at most, which is too little to change how the rest is read.
func nextBatch(steps []step, records int) []step {
	n, added := 0, 0
	for n < len(steps) && steps[n].onlyAdds() && steps[n].scope == steps[0].scope {
		if added += len(steps[n].changed()); added > records/8 {
			break
		}
		n++
	}
	return steps[:max(n, 1)]
}
