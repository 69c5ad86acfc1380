package style

import (
	"strings"

	"declog/index/markdown"
	"declog/index/source"
)

// A menu is YAML, where a link's text is a key and has no markup.

// MenuItem writes a label and a path as another link of a menu is written in its text.
func MenuItem(text string, like *markdown.Link, label, file string) string {
	item := yamlLike(text[like.Dest.Start-1:], "", file)
	if like.Text == "" {
		return item
	}
	return menuLabel(text, like, label) + ": " + item
}

// Relabel returns the edit that replaces a link's text, but for the bytes that are kept, with some markdown.
func Relabel(text string, l *markdown.Link, kept int, label string) source.Edit {
	if l.Notation != markdown.MenuPath {
		return source.Edit{Span: source.Range(l.TextSpan.Start+kept, l.TextSpan.End), New: label}
	}
	quotes := l.TextSpan.Start - l.Span.Start
	return source.Edit{Span: source.Range(l.Span.Start, l.TextSpan.End+quotes), New: menuLabel(text, l, l.Text[:kept]+label)}
}

func menuLabel(text string, like *markdown.Link, label string) string {
	label = markdown.Unescape(label)
	if mark := text[like.Span.Start]; strings.IndexByte(`"'`, mark) >= 0 {
		return quote(label, mark)
	}
	return textScalar(label)
}
