package refactor

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
	"declog/index/source"
)

// NextNumber returns the first number above the highest of a series that no other branch has, and no deleted record had.
func NextNumber(s index.Snapshot, series *index.Series) int {
	return FreeNumbers(s, series, 0, func(string, ...any) {})()
}

// maxSkipsNoted is how many skipped numbers get a note each.
const maxSkipsNoted = 3

// FreeNumbers returns a function that gives out the free numbers of a series in turn, from above one that is given.
func FreeNumbers(s index.Snapshot, series *index.Series, given int, note func(format string, args ...any)) func() int {
	members := s.Members(series)
	numbers := append(ForeignNumbers(s, series), 0, given)
	for _, r := range members {
		stated, _ := r.FieldNumber()
		numbers = append(numbers, r.ID.Number, stated)
	}
	shown, unread := highest(numbers), unreadNumbers(s, series)
	n := highest(slices.AppendSeq(numbers, maps.Keys(unread))) + 1
	if n > shown+1 {
		note("skipped number %d, which %s has", n-1, unread[n-1])
	}
	taken := numbersElsewhere(s, series, nil, note)
	return func() int {
		first := n
		for ; taken[n] != ""; n++ {
			if n-first < maxSkipsNoted {
				note("skipped number %d, which %s", n, taken[n])
			}
		}
		if n-first > maxSkipsNoted {
			note("skipped the numbers up to %d too", n-1)
		}
		n++
		return n - 1
	}
}

// highest returns the greatest number, unless that only keeps a page last, as 9999 does in a log that has reached 12.
func highest(numbers []int) int {
	numbers = slices.Compact(slices.Sorted(slices.Values(numbers)))
	top := numbers[len(numbers)-1]
	if top >= 99 && strings.Trim(strconv.Itoa(top), "9") == "" && numbers[len(numbers)-2] < top/2 {
		return numbers[len(numbers)-2]
	}
	return top
}

// ForeignNumbers returns the numbers of a series that records in reStructuredText or AsciiDoc hold.
func ForeignNumbers(s index.Snapshot, series *index.Series) (numbers []int) {
	for _, file := range s.WithExtension(".rst", ".adoc") {
		if n, ok := numberInName(series, path.Base(file)); ok && source.Holds(series.Dir, file) {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

var pageExtensions = []string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".asciidoc"}

func isPage(file string) bool {
	return slices.Contains(pageExtensions, strings.ToLower(path.Ext(file))) && !record.IsTemplateName(path.Base(file))
}

// numberInName returns the number that the name of a page has in a series.
func numberInName(series *index.Series, base string) (int, bool) {
	name, ok := record.ParseName(strings.TrimSuffix(base, path.Ext(base)))
	return name.ID.Number, ok && (name.Prefix == "" || name.ID.Prefix == series.Prefix)
}

var bareNumber = lazy.Regexp(`^(?:#+|\|)[ *]*(\d+)\b`)

// numberInLine returns the number of the record that a line would open, as "### D-12: Poll" and "| 12 | Poll |" would.
func numberInLine(series *index.Series, line string, bare bool) (int, bool) {
	if m := bareNumber().FindStringSubmatch(line); bare && m != nil {
		n, err := strconv.Atoi(m[1])
		return n, err == nil
	}
	w, ok := record.ReadID(strings.TrimLeft(line, "#|-+*_`[ "))
	return w.ID.Number, ok && w.ID.Prefix == series.Prefix
}

// places returns the folders that hold a series' records, and whether each record has a file to itself.
func places(s index.Snapshot, series *index.Series) (dirs map[string]bool, ownFiles bool) {
	dirs, ownFiles = map[string]bool{series.Dir: true}, shape.KeepsFiles(series.Kind())
	for _, r := range s.Members(series) {
		dirs[path.Dir(r.Form.Place(r.File.Path))], ownFiles = true, r.Form.OwnsFile()
	}
	return dirs, ownFiles
}

// unreadNumbers returns the numbers that are taken in a series' folders by files that gave no record, such as
// empty ones, symbolic links, what git ignores and what a sparse checkout leaves out, and the file that has each.
func unreadNumbers(s index.Snapshot, series *index.Series) map[int]string {
	type key struct{ *index.Series }
	return index.Memo(s, key{series}, func() map[int]string { return findUnread(s, series) })
}

func findUnread(s index.Snapshot, series *index.Series) map[int]string {
	dirs, ownFiles := places(s, series)
	holders := map[int]string{}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		names := s.List(dir)
		for _, file := range s.PathsOutsideCheckout(dir) { // a folder by its own name, as it may be a record
			name, _, _ := strings.Cut(strings.TrimPrefix(file, dir+"/"), "/")
			names = append(names, record.Stem(name)+".md")
		}
		for _, base := range names {
			file := path.Join(dir, base)
			f := s.File(file)
			if f != nil && (f.Template || len(f.Records) > 0 || !ownFiles && !f.Garbled) || !isPage(base) {
				continue
			}
			if n, ok := numberInName(series, base); ok && ownFiles {
				holders[n] = file
			} else if page := s.Page(file); page != nil && !ownFiles {
				for _, h := range page.Headings {
					if n, ok := numberInLine(series, h.Text, false); ok {
						holders[n] = file
					}
				}
			}
		}
	}
	return holders
}

// numbersElsewhere returns the numbers of a series that only git knows of, and who has each.
// It leaves out those that one record, which may be nil, has had itself.
func numbersElsewhere(s index.Snapshot, series *index.Series, own *index.Record, note func(format string, args ...any)) map[int]string {
	if members := s.Members(series); s.Repository() == nil || len(members) > 0 && members[len(members)-1].ID.Stem != "" {
		return nil
	}
	dirs, ownFiles := places(s, series)
	paths, bare := []string{series.Dir}, false
	for _, r := range s.Members(series) {
		if bare = r.Unprefixed; series.Dir == "." && !ownFiles { // or every change to the repository would be read
			paths = append(slices.DeleteFunc(paths, func(p string) bool { return p == "." || p == r.File.Path }), r.File.Path)
		}
	}
	traces, err := s.Repository().Elsewhere(paths, !ownFiles)
	if err != nil {
		note("could not tell which numbers other branches have: %v", err)
	}
	holders := map[int]string{}
	for _, t := range slices.Backward(traces) { // the first to have a number is named
		n, ok := numberInLine(series, t.Text, bare)
		if ownFiles {
			place := record.PlaceOf(t.Text)
			inSeries := dirs[path.Dir(place)] || series.Dir != "." && len(series.Log.Series) == 1
			n, ok = numberInName(series, strings.TrimSuffix(path.Base(place), path.Ext(t.Text))+".md")
			ok = ok && inSeries && isPage(t.Text)
		}
		switch {
		case !ok || own != nil && isVersionOf(own, t.Text):
		case t.Branch == "":
			holders[n] = "a deleted record had"
		default:
			holders[n] = "the branch " + t.Branch + " has"
		}
	}
	return holders
}

// isVersionOf reports whether a path or a line is a record's under another number, as adr/0004-poll.md is of adr/0009-poll.md.
func isVersionOf(r *index.Record, trace string) bool {
	if !r.Form.OwnsFile() {
		return r.Title != "" && strings.Contains(trace, r.Title)
	}
	own, other := record.NameOf(r.File.Path), record.NameOf(trace)
	return own.End < len(own.Stem) && own.Stem[own.End:] == other.Stem[other.End:]
}
