// Package style writes fields, statuses and relations as a log's own records do.
package style

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
)

// Reference returns how a record's log would name another record in a relation.
func Reference(s index.Snapshot, from, to *index.Record, relation record.RelationType, header bool) string {
	sh := shape.Of(s, from.Series)
	inPlace := func(e index.Edge) bool {
		host := e.From.HostOf(e.Relation)
		return (host != nil && host.Syntax == record.InHeader) == header
	}
	edge, ok := sh.Edge(func(e index.Edge) bool { return e.Type == relation && inPlace(e) })
	if !ok {
		edge, ok = sh.Edge(inPlace)
	}
	found, _ := s.Lookup(from.File, to.ID)
	// A bare id will do only if it means no other record.
	unique := !slices.ContainsFunc(found, func(r *index.Record) bool { return r != to })
	ref := edge.Target
	likeStems := ok && ref.Stem != "" && ref.URL == ""
	needsStem := header && (!unique || !ok && (sh.Strict || s.Habits(to.Series).Strict))
	hasStem := to.Form.OwnsFile() && IsOneWord(path.Base(to.Form.Place(to.File.Path)))
	log4brains, _ := s.Stat(".log4brains.yml")
	switch {
	case unique && !to.Form.HasAddress() && !to.Form.HasColumns(): // no link leads to an item
		return to.Label
	case log4brains && !header && to.Form.OwnsFile(): // it finds the record by the link's text
		return link(s, from.File.Path, to, Escape(record.Stem(path.Base(to.File.Path))), ref.Link)
	case ok && ref.Link != nil && !header:
		return link(s, from.File.Path, to, LinkText(ref.Link.Text, edge.To, to), ref.Link)
	case ok && ref.Link != nil:
		return link(s, from.File.Path, to, to.Label, ref.Link)
	case hasStem && (likeStems || needsStem):
		if record.IsMarkdown(ref.Written) {
			return path.Base(to.Form.Place(to.File.Path))
		}
		return record.NameOf(to.File.Path).Stem
	case ok && ref.Stem == "" && ref.URL == "" && unique && to.ID.Stem == "":
		sameSpelling := edge.To.Series == to.Series
		if ref.ID.Prefix == "" { // a bare number takes its series from the relation
			sameSpelling = to.Series == from.Series || edge.Type == relation
		}
		if sameSpelling && !record.HasTwoParts(to.Label) && !record.HasTwoParts(edge.To.Label) {
			return Renumber(ref.Written, edge.To.ID.Number, to.ID.Number)
		}
		return to.Label
	case unique && (header || to.Form.HasColumns()):
		return to.Label
	}
	return Link(s, from.File.Path, to)
}

// IsOneWord reports whether a file's name would be read whole in a list of targets.
func IsOneWord(name string) bool { return !strings.ContainsAny(name, " #,;'\"`()[]<>|*") }

// Link returns a link to a record, with its id as the text, or its title if it has no id.
func Link(s index.Snapshot, from string, to *index.Record) string {
	if to.IsNamed() || to.Unprefixed && !to.Form.OwnsFile() { // its log never writes its label
		return link(s, from, to, Escape(cmp.Or(to.Title, to.Label)), nil)
	}
	return link(s, from, to, Escape(to.Label), nil)
}

func link(s index.Snapshot, from string, to *index.Record, text string, like *markdown.Link) string {
	if like == nil {
		like = s.UsualLink(from, to.Series)
	}
	return s.WriteLink(text, from, to.File.Path, to.Slug, like)
}

// LinkText turns what a text says of one record into the same of another.
func LinkText(text string, old, to *index.Record) string {
	stem := record.NameOf(old.File.Path).Stem
	if old.Form.OwnsFile() && strings.Contains(text, stem) && (stem != old.Label || old.ID.Stem != "") {
		return strings.Replace(text, stem, Escape(record.NameOf(to.File.Path).Stem), 1)
	}
	m := idAndRest().FindStringSubmatch(text)
	if m == nil || Number(m[3]) != old.ID.Number || to.ID.Stem != "" {
		if len(record.Words(text)) > 1 || strings.EqualFold(text, old.Title) {
			return Escape(to.Title)
		}
		return Escape(to.Label)
	}
	marks, joint, rest := m[1], m[4], m[5]
	id := Renumber(m[2]+m[3], old.ID.Number, to.ID.Number)
	if old.ID.Prefix != to.ID.Prefix {
		id = to.Label
	}
	if len(record.Words(rest)) == 0 {
		return marks + id + joint + rest
	}
	return marks + id + joint + Escape(to.Title) + Trailing(rest, "*")
}

var (
	idAndRest = lazy.Regexp("^([*_`]*)([A-Za-z-]*[ #]?)(\\d+)([*_`]*[\\s:.—–|-]*)(.*)$")
	digits    = lazy.Regexp(`\d+`)
)

// Number returns the value of some digits, or 0.
func Number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
