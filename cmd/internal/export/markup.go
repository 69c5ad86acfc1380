package export

import (
	"fmt"
	"html"
	"strings"
)

// markup is HTML that is safe to write. The page is not built with html/template, which would
// have the linker keep every method of the program, at a cost to each command's start.
type markup string

// htmlf is Sprintf for HTML. It escapes every argument but markup and numbers.
func htmlf(format markup, args ...any) markup {
	for i, arg := range args {
		switch arg.(type) {
		case markup, int, float64:
		default:
			args[i] = html.EscapeString(fmt.Sprint(arg))
		}
	}
	return markup(fmt.Sprintf(string(format), args...))
}

// A builder collects markup.
type builder struct{ text strings.Builder }

func (b *builder) add(format markup, args ...any) { b.text.WriteString(string(htmlf(format, args...))) }

func (b *builder) markup() markup { return markup(b.text.String()) }

// optional is htmlf, or nothing if there is no content.
func optional[T ~string](format markup, content T) markup {
	if content == "" {
		return ""
	}
	return htmlf(format, content)
}
