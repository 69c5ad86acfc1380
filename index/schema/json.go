package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"declog/index/source"
)

// parseJSON reads the one JSON value in a span of text.
func parseJSON(text string, body source.Span) (*node, *Problem) {
	written := body.In(text)
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(written), new(json.RawMessage))); ok {
		at := body.Start + max(int(syntax.Offset)-1, 0)
		return nil, &Problem{Span: source.Line(text, at), Message: "not valid JSON: " + syntax.Error()}
	}
	r := jsonReader{Decoder: json.NewDecoder(strings.NewReader(written)), text: written, base: body.Start}
	r.UseNumber()
	return r.read(0)
}

type jsonReader struct {
	*json.Decoder
	text string
	base int
}

// next returns a token of a text that is known to be valid.
func (r *jsonReader) next() (json.Token, source.Span) {
	start := len(r.text) - len(strings.TrimLeft(r.text[r.InputOffset():], " \t\r\n,:"))
	token, _ := r.Token()
	return token, source.Range(start, int(r.InputOffset())).Shift(r.base)
}

func (r *jsonReader) read(depth int) (*node, *Problem) {
	token, span := r.next()
	n := &node{value: token}
	switch token := token.(type) {
	case nil:
	case json.Delim:
		if depth > maxDepth {
			return nil, &Problem{Span: span, Message: fmt.Sprintf("values nest more than %d deep", maxDepth)}
		}
		var problem *Problem
		if n, problem = r.collection(token, depth+1); problem != nil {
			return nil, problem
		}
		_, closing := r.next()
		span.End = closing.End
	case json.Number:
		if _, ok := number(token.String()); !ok {
			return nil, &Problem{Span: span, Message: fmt.Sprintf("the number %s is out of range", show(token))}
		}
		n.text = token.String()
	default:
		n.text = fmt.Sprint(token)
	}
	n.span = fixed(span)
	return n, nil
}

func (r *jsonReader) collection(opening json.Delim, depth int) (*node, *Problem) {
	n := newList()
	if opening == '{' {
		n = newMapping()
	}
	for r.More() {
		var key *node
		if opening == '{' {
			key, _ = r.read(depth) // a string cannot fail
		}
		child, problem := r.read(depth)
		switch {
		case problem != nil:
		case key == nil:
			n.append(child)
		default:
			problem = n.set(key, child)
		}
		if problem != nil {
			return nil, problem
		}
	}
	return n, nil
}
