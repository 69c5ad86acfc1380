package refactor

import (
	"path"
	"strings"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// MoveAsTyped moves a file or a folder to a path that the user typed in a link of a page. As with mv, a folder's
// path means into that folder. A page stays markdown, and a record takes the number in its new name.
func MoveAsTyped(from, page, typed string) edit.Plan {
	return func(d *edit.Draft) error {
		from, typed := from, strings.TrimSpace(typed)
		to, _ := markdown.Resolve(page, strings.NewReplacer("#", "%23", "?", "%3F").Replace(typed))
		_, movesFolder := d.Stat(from)
		_, intoFolder := d.Stat(to)
		switch {
		case to == from || typed == "":
			return nil
		case intoFolder || !movesFolder && strings.HasSuffix(typed, "/"):
			if f := d.File(from); f != nil && f.Whole() != nil && f.Whole().Form.Place(from) != to {
				from = f.Whole().Form.Place(from)
			}
			to = path.Join(to, path.Base(from))
		case record.IsMarkdown(from) && !record.IsMarkdown(to):
			to += path.Ext(from)
		}
		// 0001-poll/README.md takes its folder along.
		if f := d.File(from); f != nil && f.Whole() != nil && f.Whole().Form.Place(from) != from && path.Base(from) == path.Base(to) {
			if exists, _ := d.Stat(path.Dir(to)); !exists {
				from, to = path.Dir(from), path.Dir(to)
			}
		}
		if r, n := NumberInName(d.Snapshot, from, to); r != nil {
			return RenumberAs(r, n, to)(d)
		}
		return Move(from, to)(d)
	}
}

// NumberInName returns the record whose file or folder a move gives another number in its series, and that number.
func NumberInName(s index.Snapshot, from, to string) (*index.Record, int) {
	f := s.Page(from)
	if f == nil || f.Whole() == nil || f.Whole().Form.Place(f.Path) != from {
		return nil, 0
	}
	r := f.Whole()
	old, wasNumbered := record.ParseName(path.Base(from))
	name, numbered := record.ParseName(path.Base(to))
	sameKind := wasNumbered && numbered && old.IsNumber() && name.IsNumber() && name.Prefix == old.Prefix
	if !sameKind || name.ID.Number == old.ID.Number || !countsWith(s, r.Series, to) {
		return nil, 0
	}
	return r, name.ID.Number
}

// countsWith reports whether a path is in a series' folder, and in no subfolder that counts afresh.
func countsWith(s index.Snapshot, series *index.Series, file string) bool {
	for _, log := range s.Logs() {
		for _, other := range log.Series {
			if other.Dir != series.Dir && source.Holds(series.Dir, other.Dir) && source.Holds(other.Dir, file) {
				return false
			}
		}
	}
	return source.Holds(series.Dir, file)
}
