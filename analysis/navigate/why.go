package navigate

import (
	"path"
	"slices"
	"strings"

	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// A Reason is why a record governs a path.
type Reason struct {
	Record *index.Record
	// How has an entry for each tie, such as "applies to services/**".
	How []string
}

// Why returns the records, in force or of unknown state, that govern a path from the root: by glob, by link, by naming
// it, or by being cited in it. Source files count as citing only once the workspace has loaded its code.
func Why(s index.Snapshot, file string) (reasons []Reason) {
	cited := citedIn(s, file)
	inside := []string{file}
	if _, isDir := s.Stat(file); isDir {
		inside = append(inside, slices.DeleteFunc(slices.Clone(s.Paths()), func(other string) bool { return !source.Holds(file, other) })...)
	}
	for _, r := range s.Records() {
		if !r.MayBind() || len(s.Successors(r)) > 0 {
			continue
		}
		var how []string
		for _, claim := range r.Claims {
			if len(r.Globs(claim)) > 0 && slices.ContainsFunc(inside, func(file string) bool { return r.Covers(claim, file) }) {
				how = append(how, describeClaim(r, claim))
			}
		}
		for _, l := range r.File.LinksIn(r.Span) {
			if to := s.Follow(&l); to != "" && to != r.File.Path && to != "." && (source.Holds(to, file) || source.Holds(file, to) && s.LogAt(to) == nil) {
				how = append(how, "links to "+to)
			}
		}
		for _, named := range r.Paths {
			full := strings.TrimPrefix(named.Text, "./")
			if source.Holds(file, full) || path.Join(path.Dir(r.File.Path), full) == file || strings.HasSuffix(file, "/"+full) && (strings.Contains(full, "/") || len(s.Named(full)) <= 1) {
				how = append(how, "names "+named.Text)
			}
		}
		if how == nil && file != r.File.Path && namesInProse(s, r, file) {
			how = append(how, "names "+file)
		}
		if how = append(how, cited[r]...); how != nil {
			slices.Sort(how)
			reasons = append(reasons, Reason{r, slices.Compact(how)})
		}
	}
	return reasons
}

func describeClaim(r *index.Record, claim record.Claim) string {
	globs := strings.Join(r.Globs(claim), ", ")
	if claim.Key == record.AppliesToKey {
		return "applies to " + globs
	}
	return string(claim.Key) + " " + claim.Pattern + " in " + globs
}

// namesInProse finds a path of any kind in a record's text. The index keeps only those with a few extensions.
func namesInProse(s index.Snapshot, r *index.Record, file string) bool {
	if !strings.ContainsAny(file, "/.") || file == "." {
		file = "`" + file
	}
	text, err := s.Text(r.File.Path)
	if err != nil {
		return false
	}
	body := " " + r.Span.In(text) + "  "
	for at := 0; ; at++ {
		n := strings.Index(body[at:], file)
		if n < 0 {
			return false
		}
		at += n
		after := strings.TrimPrefix(strings.TrimPrefix(body[at+len(file):], "/"), ".")
		if strings.ContainsAny(body[at-1:at], " \n`(\"'") && strings.ContainsAny(after[:1], " \r\n`)\"',;:") {
			return true
		}
	}
}

// citedIn returns the records that a file, or the files of a folder, cite. A superseded one stands for its successor.
func citedIn(s index.Snapshot, dir string) map[*index.Record][]string {
	cited := map[*index.Record][]string{}
	for _, f := range s.Files() {
		if !source.Holds(dir, f.Path) || f.Log != nil && f.Path != dir {
			continue
		}
		for _, ref := range ReferencesIn(s, f) {
			if chain := s.Chain(ref.Record); len(chain) > 0 {
				last := chain[len(chain)-1]
				cited[last] = append(cited[last], "succeeds "+ref.Record.Label+", which is cited in "+f.Path)
			} else {
				cited[ref.Record] = append(cited[ref.Record], "cited in "+f.Path)
			}
		}
	}
	return cited
}
