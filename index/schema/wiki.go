package schema

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

// A Type is what a schema describes.
type Type string

// The types of a wiki's files, named as under its schema's definitions, and that of a log's own schema.
const (
	Decision Type = "decision"
	Rule     Type = "rule"
	Event    Type = "event"
	Record   Type = "record"
)

// WikiTypes are the types that a wiki's schema defines.
var WikiTypes = []Type{Decision, Rule, Event}

var globs = map[Type]string{Decision: "*/decisions/ADR-*.md", Rule: "*/rules/RULE-*.md", Event: "*/history/events.jsonl"}

// Glob returns the pattern of a type's files, from the wiki's folder.
func (t Type) Glob() string { return globs[t] }

// Place returns the type that a path would have in a wiki, and that wiki's folder. Most paths have no type.
func Place(file string) (wiki string, t Type) {
	start := len(file)
	for range 3 {
		start = strings.LastIndexByte(file[:max(start, 0)], '/')
	}
	for _, t := range WikiTypes {
		if matched, _ := path.Match(t.Glob(), file[start+1:]); matched {
			return path.Clean(file[:start+1]), t
		}
	}
	return "", ""
}

// A Name is what no two documents of a wiki may share. Its ID is empty if the document has none.
type Name struct {
	Project string
	Type    Type
	ID      string
}

// An Orphan is a reference to an id that its project does not have.
type Orphan struct {
	Span   source.Span
	Field  string
	Ref    string
	Reason string
}

var decisionID = lazy.Regexp(`^ADR-\d+$`)

// Orphans returns the document's references for which exists finds no document, in text order.
func (d *Document) Orphans(exists func(Name) bool) (orphans []Orphan) {
	for _, field := range []string{"supersedes", "superseded_by", "references"} {
		if d.root == nil || d.root.children[field] == nil {
			continue
		}
		for _, ref := range d.root.children[field].items() {
			elsewhere := strings.ContainsAny(ref.text, "/:")
			if ref.text == "" || elsewhere || field == "references" && !decisionID().MatchString(ref.text) {
				continue
			}
			if exists(Name{d.Project, Decision, ref.text}) || exists(Name{d.Project, Rule, ref.text}) {
				continue
			}
			reason := fmt.Sprintf("%s names %s, which is not in project %s", field, ref.text, d.Project)
			orphans = append(orphans, Orphan{ref.span(), field, ref.text, reason})
		}
	}
	slices.SortStableFunc(orphans, func(a, b Orphan) int { return a.Span.Start - b.Span.Start })
	return orphans
}
