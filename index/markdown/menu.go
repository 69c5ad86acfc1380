package markdown

import (
	"errors"
	"path"
	"strings"

	"gopkg.in/yaml.v3"

	"declog/index/source"
)

// ParseMenu reads the nav of a mkdocs.yml as the list of links that it stands for, with a heading
// for each section. Its paths start from the folder dir.
func ParseMenu(file, text, dir string) (*Document, error) {
	m := menu{Document: &Document{Text: text}, YAML: ParseYAML(text, source.Range(0, len(text))), file: &file, dir: dir}
	if m.Root == nil {
		return m.Document, errors.New("it is not valid YAML")
	}
	if key, items := YAMLEntry(m.Root, "nav"); key != nil {
		m.section(key, items)
	}
	return m.Document, nil
}

type menu struct {
	*Document
	YAML
	file *string
	dir  string
}

// section adds a list's pages and sections. The pages that follow an inner section get their heading again.
func (m menu) section(title, items *yaml.Node) {
	headed := false
	for i := 0; items.Kind == yaml.SequenceNode && i < len(items.Content); i++ {
		var label *yaml.Node
		value := items.Content[i]
		if value.Kind == yaml.MappingNode && len(value.Content) == 2 {
			label, value = value.Content[0], value.Content[1]
		}
		if label != nil && value.Kind == yaml.SequenceNode {
			m.section(label, value)
			headed = false
			continue
		}
		l, ok := m.link(label, value)
		if !ok {
			continue
		}
		m.Links = append(m.Links, l)
		line := source.Line(m.Text, l.Span.Start)
		if strings.TrimSpace(m.Text[line.Start:l.Span.Start]) != "-" || !line.Covers(l.Span) { // only a line of its own can be copied or moved
			continue
		}
		if !headed {
			m.heading(title)
		}
		headed, m.Blocks = true, append(m.Blocks, Block{Kind: Paragraph, Span: source.Range(l.Span.Start, line.End), Depth: 1, OpensItem: true})
	}
}

func (m menu) heading(title *yaml.Node) {
	span, ok := m.Span(title)
	if !ok {
		span = source.At(m.Offset(title))
	}
	m.Blocks = append(m.Blocks, Block{Kind: HeadingBlock, Span: span, Heading: len(m.Headings)})
	m.Headings = append(m.Headings, Heading{Level: 1, Span: span, TextSpan: span, Text: title.Value})
}

// link reads an item that names a page. Its label may be nil.
func (m menu) link(label, value *yaml.Node) (Link, bool) {
	target := value.Value
	dest, ok := m.Span(value)
	if !ok || path.Ext(target) != ".md" || target[0] == '/' || strings.ContainsAny(target, "*:#") || len(target) > maxNotation {
		return Link{}, false
	}
	start := m.Offset(value)
	l := Link{
		Span: source.Range(start, dest.End+dest.Start-start), TextSpan: source.At(start), Dest: dest, // with its quotes
		Target: target, File: path.Join(m.dir, target), Notation: MenuPath, pathEnd: uint16(len(target)), from: m.file,
	}
	if label != nil {
		l.Span.Start, l.TextSpan = m.Offset(label), source.At(m.Offset(label))
		if span, ok := m.Span(label); ok {
			l.Text, l.TextSpan = label.Value, span
		}
	}
	return l, true
}
