package markdown

import (
	"strings"

	"gopkg.in/yaml.v3"

	"declog/index/source"
)

// A YAML is a parsed span of a text, whose nodes can be found in the text again.
type YAML struct {
	Root *yaml.Node // nil if the span is empty or not valid

	text   string
	start  int
	mapper *source.Mapper
}

// ParseYAML parses a span that begins at the start of a line.
func ParseYAML(text string, span source.Span) YAML {
	span.Start = min(max(span.Start, source.Start(text)), span.End)
	y := YAML{text: text, start: span.Start, mapper: source.NewMapper(span.In(text), source.Runes)}
	var document yaml.Node
	if yaml.Unmarshal([]byte(span.In(text)), &document) == nil && len(document.Content) == 1 {
		y.Root = document.Content[0]
	}
	return y
}

// Offset returns where a node starts, with any quote or bracket.
func (y YAML) Offset(node *yaml.Node) int {
	return y.start + y.mapper.Offset(source.Position{Line: node.Line - 1, Column: node.Column - 1})
}

// Span returns where a scalar's value is, inside any quotes. It fails for one that is escaped or folded.
func (y YAML) Span(node *yaml.Node) (source.Span, bool) {
	start := y.Offset(node)
	if node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		start++
	}
	return source.Range(start, start+len(node.Value)), node.Kind == yaml.ScalarNode && strings.HasPrefix(y.text[start:], node.Value)
}

// YAMLEntry returns a key of a mapping and its value, or nil for both.
func YAMLEntry(mapping *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i], mapping.Content[i+1]
		}
	}
	return nil, nil
}

// YAMLScalars calls visit for each scalar that is no key, with the keys that lead to it.
func YAMLScalars(node *yaml.Node, keys []string, visit func(keys []string, scalar *yaml.Node)) {
	switch {
	case node == nil:
	case node.Kind == yaml.ScalarNode:
		visit(keys, node)
	case node.Kind == yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			YAMLScalars(node.Content[i+1], append(keys, node.Content[i].Value), visit)
		}
	default:
		for _, item := range node.Content {
			YAMLScalars(item, keys, visit)
		}
	}
}
