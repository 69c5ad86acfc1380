package schema

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// parseYAML reads the YAML in a span of text. An empty one is an empty mapping.
func parseYAML(text string, body source.Span) (*node, *Problem) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(body.In(text)), &document); err != nil {
		span, message := markdown.LocateYAMLError(text, body, err)
		return nil, &Problem{Span: span, Message: "not valid YAML: " + message}
	}
	if len(document.Content) == 0 {
		empty := newMapping()
		empty.span = fixed(source.At(body.Start))
		return empty, nil
	}
	r := yamlReader{Mapper: source.NewMapper(body.In(text), source.Runes), base: body.Start}
	return r.read(document.Content[0])
}

type yamlReader struct {
	*source.Mapper
	base  int
	open  []*yaml.Node // the nodes around the one being read
	nodes int
}

func (r *yamlReader) read(written *yaml.Node) (n *node, problem *Problem) {
	y := written
	if y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	switch r.nodes++; {
	case slices.Contains(r.open, y):
		return nil, r.problem(written, "the alias *%s is inside the value that it names", written.Value)
	case len(r.open) > maxDepth:
		return nil, r.problem(written, "values nest more than %d deep", maxDepth)
	case r.nodes > maxNodes:
		return nil, r.problem(r.open[0], "there are more than %d values once aliases are expanded", maxNodes)
	}
	r.open = append(r.open, y)
	switch y.Kind {
	case yaml.MappingNode:
		n, problem = r.mapping(y)
	case yaml.SequenceNode:
		n, problem = r.list(y)
	default:
		n = scalar(y)
	}
	r.open = r.open[:len(r.open)-1]
	if problem != nil {
		return nil, problem
	}
	n.span = func() source.Span { return r.span(written) }
	return n, nil
}

func (r *yamlReader) list(y *yaml.Node) (*node, *Problem) {
	list := newList()
	for _, written := range y.Content {
		item, problem := r.read(written)
		if problem != nil {
			return nil, problem
		}
		list.append(item)
	}
	return list, nil
}

func (r *yamlReader) mapping(y *yaml.Node) (*node, *Problem) {
	mapping := newMapping()
	var merged []*node
	for pair := range slices.Chunk(y.Content, 2) {
		key, problem := r.read(pair[0])
		if problem != nil {
			return nil, problem
		}
		value, problem := r.read(pair[1])
		switch {
		case problem != nil:
		case key.children != nil:
			problem = r.problem(pair[0], "a key must be text, not a list or a mapping; quote a value that starts with {{")
		case pair[0].ShortTag() == "!!merge":
			merged = append(merged, value.items()...)
		default:
			problem = mapping.set(key, value)
		}
		if problem != nil {
			return nil, problem
		}
	}
	for _, defaults := range merged {
		if _, ok := defaults.value.(map[string]any); !ok {
			return nil, &Problem{Span: defaults.span(), Message: "only a mapping can be merged with <<"}
		}
		for _, child := range defaults.children {
			_ = mapping.set(child.key, child) // a key that is already there wins
		}
	}
	return mapping, nil
}

// scalar converts from the text, since decoding would make a time of a date and 10 of 0012.
func scalar(y *yaml.Node) *node {
	n := &node{value: y.Value, text: y.Value}
	switch y.ShortTag() {
	case "!!null":
		return &node{}
	case "!!bool":
		n.value = strings.EqualFold(y.Value, "true")
	case "!!int", "!!float":
		if value, ok := yamlNumber(strings.ReplaceAll(y.Value, "_", "")); ok {
			n.value = value
		}
	}
	return n
}

func yamlNumber(text string) (json.Number, bool) {
	if value, ok := number(text); ok {
		return value, true
	}
	for _, base := range []int{10, 0} {
		if whole, ok := new(big.Int).SetString(text, base); ok {
			return number(whole.String())
		}
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return "", false
	}
	return number(strconv.FormatFloat(value, 'g', -1, 64))
}

var quotedOrAlias = lazy.Regexp(`^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|\*[\w-]+)`)

// span returns a scalar as written, and of anything longer its first line. yaml.v3 gives only starts.
func (r *yamlReader) span(y *yaml.Node) source.Span {
	start := r.Offset(source.Position{Line: y.Line - 1, Column: y.Column - 1})
	span := source.Range(start, max(start, source.Line(r.Text(), start).End))
	if rest := span.In(r.Text()); y.Kind == yaml.ScalarNode && y.Style == 0 && strings.HasPrefix(rest, y.Value) {
		span.End = start + len(y.Value)
	} else if token := quotedOrAlias().FindString(rest); token != "" {
		span.End = start + len(token)
	}
	return span.Trim(r.Text()).Shift(r.base)
}

func (r *yamlReader) problem(y *yaml.Node, format string, args ...any) *Problem {
	return &Problem{Span: r.span(y), Message: fmt.Sprintf(format, args...)}
}
