package schema

import (
	"iter"
	"unicode/utf8"

	"declog/index/source"
)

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
