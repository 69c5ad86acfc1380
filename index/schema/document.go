package schema

import (
	"cmp"
	"iter"
	"path"
	"unicode/utf8"

	"declog/index/markdown"
	"declog/index/source"
)

// A Document is the front matter of a markdown file.
type Document struct {
	// Name has a project and a type only if the path is that of a wiki's document.
	Name

	root    *node
	problem *Problem // why there is no root
}

// ParseDocument reads the front matter of a file.
func ParseDocument(file, text string) *Document {
	d := &Document{}
	if d.root, d.problem = frontMatter(text, markdown.ParseHeader(text)); d.root != nil {
		d.ID, d.Project = d.root.field("id"), d.root.field("project")
	}
	if _, d.Type = Place(file); d.Type != "" {
		d.Project = cmp.Or(d.Project, path.Base(path.Dir(path.Dir(file))))
	}
	return d
}

func frontMatter(text string, header markdown.Header) (*node, *Problem) {
	opening := source.Line(text, source.Start(text))
	switch {
	case header.Span.Len() == 0:
		return nil, &Problem{Span: opening, Message: "there is no front matter; start the file with key: value lines between two lines of ---"}
	case header.Span.End == header.Body.End:
		return nil, &Problem{Span: opening, Message: "the front matter is not closed; end it with a line of ---"}
	}
	root, problem := parseYAML(text, header.Body)
	if problem != nil {
		return nil, problem
	}
	root.span = fixed(opening)
	return root, nil
}

// IDSpan returns where the document gives its id.
func (d *Document) IDSpan() source.Span { return d.root.at("id").place() }

// CheckDocument returns the problems of a document as one of a type, in text order.
func (s *Schema) CheckDocument(t Type, d *Document) []Problem {
	if d.problem != nil {
		return []Problem{*d.problem}
	}
	return s.check(t, d.root)
}

// A Line is one event of a wiki's history.
type Line struct {
	Number   int // from 1
	Span     source.Span
	Kind     string
	Problems []Problem
}

// CheckEvents checks each line of an events file that is not blank.
func (s *Schema) CheckEvents(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for at, number := source.Start(text), 1; at < len(text); at, number = source.NextLine(text, at), number+1 {
			line := Line{Number: number, Span: source.Line(text, at).Trim(text)}
			if line.Span.Len() == 0 {
				continue
			}
			if !utf8.ValidString(line.Span.In(text)) {
				line.Problems = []Problem{{Span: line.Span, Message: "the line is not valid UTF-8"}}
			} else if event, problem := parseJSON(text, line.Span); problem != nil {
				line.Problems = []Problem{*problem}
			} else {
				line.Kind, line.Problems = event.field("kind"), s.check(Event, event)
			}
			if !yield(line) {
				return
			}
		}
	}
}
