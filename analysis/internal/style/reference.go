// Package style writes fields, statuses and relations as a log's own records do.
package style

import (
	"fmt"
	"iter"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
)

// Peers yields the records to copy a style from: those of a series, newest first, then the rest of its log.
func Peers(s index.Snapshot, series *index.Series) iter.Seq[*index.Record] {
	return func(yield func(*index.Record) bool) {
		for i, other := range slices.Concat([]*index.Series{series}, series.Log.Series) {
			if i > 0 && other == series {
				continue
			}
			for _, r := range slices.Backward(s.Members(other)) {
				if r.File.Unreadable == "" && !yield(r) {
					return
				}
			}
		}
	}
}

// sampleEdge returns a relation of the log that passes a test.
func sampleEdge(s index.Snapshot, series *index.Series, fits func(index.Edge) bool) (index.Edge, bool) {
	for r := range Peers(s, series) {
		for _, edge := range s.Claims(r) {
			if fits(edge) {
				return edge, true
			}
		}
	}
	return index.Edge{}, false
}

// hostOf returns the field that holds a relation, or nil for one on a line of its own.
func hostOf(r *record.Record, claim record.Relation) *record.Field {
	for i := range r.Fields {
		if f := &r.Fields[i]; f.Lines.Covers(claim.Target.Span) && (f.Syntax == record.InSection || f.Value.Covers(claim.Target.Span)) {
			return f
		}
	}
	return nil
}

func inHeader(edge index.Edge) bool {
	host := hostOf(edge.From.Record, edge.Relation)
	return host != nil && host.Syntax == record.InHeader
}

// Reference returns how a record's log would name another record in a relation.
func Reference(s index.Snapshot, from, to *index.Record, relation record.RelationType, header bool) string {
	edge, ok := sampleEdge(s, from.Series, func(e index.Edge) bool { return e.Type == relation && inHeader(e) == header })
	if !ok {
		edge, ok = sampleEdge(s, from.Series, func(e index.Edge) bool { return inHeader(e) == header })
	}
	found, _ := s.Lookup(from.File, to.ID)
	// A bare id will do only if it means no other record.
	unique := !slices.ContainsFunc(found, func(r *index.Record) bool { return r != to })
	switch ref := edge.Target; {
	case ok && ref.Link != nil && !header:
		return link(from.File.Path, to, LinkText(ref.Link.Text, edge.To, to), ref.Link)
	case ok && ref.Link != nil:
		return link(from.File.Path, to, to.Label, ref.Link)
	case to.Form == record.WholeFile && (ok && ref.Stem != "" && ref.URL == "" || header && (!ok || !unique)) && !strings.ContainsAny(path.Base(to.File.Path), " #,"):
		if record.IsMarkdown(ref.Written) {
			return path.Base(to.File.Path)
		}
		return record.Stem(path.Base(to.File.Path))
	case ok && ref.Stem == "" && ref.URL == "" && unique && to.ID.Stem == "":
		if ref.ID.Prefix == "" && (to.Series == from.Series || edge.Type == relation) || ref.ID.Prefix != "" && edge.To.Series == to.Series {
			return Renumber(ref.Written, edge.To.ID.Number, to.ID.Number)
		}
		return to.Label
	case unique && (header || to.Form == record.Row):
		return to.Label
	}
	return Link(from.File.Path, to)
}

// Link returns a link to a record, with its id as the text.
func Link(from string, to *index.Record) string { return link(from, to, Escape(to.Label), nil) }

func link(from string, to *index.Record, text string, like *markdown.Link) string {
	return "[" + text + "](" + Destination(from, to.File.Path, to.Slug, like) + ")"
}

// Destination returns the target of a link in a file. It starts with / or ./ if like does.
func Destination(from, to, slug string, like *markdown.Link) string {
	dest := markdown.Relative(from, to)
	switch {
	case from == to && slug != "" && (like == nil || like.PathPart() == "" || like.File != from):
		dest = ""
	case like == nil:
	case strings.HasPrefix(like.Target, "/"):
		dest = "/" + markdown.EscapePath(to)
	case strings.HasPrefix(like.Target, "./") && !strings.HasPrefix(dest, "../"):
		dest = "./" + dest
	}
	if slug != "" {
		dest += "#" + slug
	}
	return dest
}

// LinkText turns what a text says of one record into the same of another.
func LinkText(text string, old, to *index.Record) string {
	stem := record.Stem(path.Base(old.File.Path))
	if old.Form == record.WholeFile && strings.Contains(text, stem) && stem != old.Label || old.ID.Stem != "" && strings.Contains(text, stem) {
		return strings.Replace(text, stem, Escape(record.Stem(path.Base(to.File.Path))), 1)
	}
	m := idAndRest.FindStringSubmatch(text)
	if m == nil || number(m[3]) != old.ID.Number || to.ID.Stem != "" {
		if len(record.Words(text)) > 1 || strings.EqualFold(text, old.Title) {
			return Escape(to.Title)
		}
		return Escape(to.Label)
	}
	id := Renumber(m[2]+m[3], old.ID.Number, to.ID.Number)
	if old.ID.Prefix != to.ID.Prefix {
		id = to.Label
	}
	if len(record.Words(m[5])) == 0 {
		return m[1] + id + m[4] + m[5]
	}
	return m[1] + id + m[4] + Escape(to.Title) + m[5][len(strings.TrimRight(m[5], "*")):]
}

var (
	idAndRest = regexp.MustCompile("^([*_`]*)([A-Za-z-]*[ #]?)(\\d+)([*_`]*[\\s:.—–|-]*)(.*)$")
	digits    = regexp.MustCompile(`\d+`)
)

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// Renumber replaces the first number in text that equals old, and keeps its zero padding.
func Renumber(text string, old, to int) string {
	for _, m := range digits.FindAllStringIndex(text, -1) {
		if written := text[m[0]:m[1]]; number(written) == old {
			return text[:m[0]] + Pad(to, written) + text[m[1]:]
		}
	}
	return text
}

// Pad writes a number as wide as another, if that one has leading zeros.
func Pad(n int, like string) string {
	if !strings.HasPrefix(like, "0") {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%0*d", len(like), n)
}

var escaper = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "|", `\|`, "<", `\<`, "*", `\*`, "`", "\\`", "\n", " ", "\r", "")

// Escape makes text stay text inside a link or a table.
func Escape(text string) string { return escaper.Replace(text) }

// Capital returns text with its first letter in upper case.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// CaseLike returns a word in the letter case of another.
func CaseLike(word, like string) string {
	switch {
	case like == strings.ToLower(like) && like != "":
		return strings.ToLower(word)
	case like == strings.ToUpper(like) && len(like) > 3:
		return strings.ToUpper(word)
	}
	return Capital(strings.ToLower(word))
}
