package query

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis/navigate"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A Detail is a record in full.
type Detail struct {
	Record
	// Text is as written, but for a BOM.
	Text string
	// Related has its relations, whichever side states them.
	Related []Related
	// Chain has its successors in order. The last stands today.
	Chain []Record
}

// Related is a record at the other end of a relation.
type Related struct {
	Record
	Type    record.RelationType
	Partial bool
	Phrase  string // such as "Amended by (in part)"
}

// Show returns a record in full. It fails if the record's file can no longer be read as it was.
func Show(s index.Snapshot, r *index.Record) (Detail, error) {
	text, err := s.Text(r.File.Path)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{Record: InFull(s, r), Text: strings.TrimPrefix(r.Span.In(text), source.BOM)}
	for _, edge := range s.Edges(r) {
		d.Related = append(d.Related, Related{Describe(s, edge.To), edge.Type, edge.Partial, navigate.Phrase(edge)})
	}
	for _, next := range s.Chain(r) {
		d.Chain = append(d.Chain, Describe(s, next))
	}
	return d, nil
}

// Headings returns the titles of a record's sections.
func Headings(r *index.Record) (titles []string) {
	for _, h := range headingsOf(r) {
		titles = append(titles, h.Text)
	}
	return titles
}

// Section returns the text of one section of a record, with its heading and its subsections.
// It is named by its title or its anchor. "Decision" finds the decision, whatever the log calls that.
func Section(s index.Snapshot, r *index.Record, name string) (string, error) {
	text, err := s.Text(r.File.Path)
	if err != nil {
		return "", err
	}
	name = strings.TrimLeft(name, "# ")
	isDecision := s.Config().For(r.File.Path).Vocabulary.Key(name) == record.DecisionKey
	for _, wanted := range []func(markdown.Heading) bool{
		func(h markdown.Heading) bool { return strings.EqualFold(h.Text, name) || h.Slug == name },
		func(h markdown.Heading) bool {
			return isDecision && r.Decision.IsSection && h.Span.Touches(r.Decision.Start)
		},
		func(h markdown.Heading) bool {
			return !isDecision && strings.HasPrefix(strings.ToLower(h.Text), strings.ToLower(name))
		},
	} {
		if body, heading := sectionOf(r, wanted); heading != nil {
			return text[heading.Span.Start:body.End], nil
		}
	}
	if decision := gistOf(r); isDecision && decision.Len() > 0 {
		return decision.In(text), nil
	}
	return "", fmt.Errorf("%s has no section %q; it has %q", r.Label, name, Headings(r))
}

// sectionOf returns a record's first section whose heading is wanted, with its subsections, and that heading.
func sectionOf(r *index.Record, wanted func(markdown.Heading) bool) (body source.Span, heading *markdown.Heading) {
	headings := headingsOf(r)
	i := slices.IndexFunc(headings, wanted)
	if i < 0 {
		return source.Span{}, nil
	}
	body = source.Range(headings[i].Span.End, r.Span.End)
	if n := slices.IndexFunc(headings[i+1:], func(h markdown.Heading) bool { return h.Level <= headings[i].Level }); n >= 0 {
		body.End = headings[i+1+n].Span.Start
	}
	return body, &headings[i]
}

// headingsOf returns the headings in a record, but for its title.
func headingsOf(r *index.Record) []markdown.Heading {
	after := func(offset int) int {
		i, _ := slices.BinarySearchFunc(r.File.Headings, offset, func(h markdown.Heading, offset int) int { return h.Span.Start - offset })
		return i
	}
	headings := r.File.Headings[after(r.Span.Start):after(r.Span.End)]
	if len(headings) > 0 && headings[0].Span == r.Heading {
		return headings[1:]
	}
	return headings
}
