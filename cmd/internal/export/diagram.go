package export

import (
	"cmp"
	"errors"

	"declog/index/lazy"
)

// diagramTag stands for a diagram between goldmark and sanitize. A record that writes it gains nothing.
const diagramTag = "declog-diagram"

var viewBoxWidth = lazy.Regexp(`viewBox="\S+ \S+ (\d+)`)

// diagram returns a Mermaid diagram's folded source, under its picture or beside a link to where the host draws it.
func (b *body) diagram(text string) markup {
	const folded = `<details><summary>Mermaid source of the diagram</summary><pre><code>%s</code></pre></details>`
	if b.Draw == nil {
		b.gaps.Diagrams++
	} else if picture, err := b.draw(text); err != nil {
		b.note("a diagram of %s is shown as source: %v", b.record.File.Path, err)
	} else {
		return htmlf(`<div class="diagram">%s`+folded+`</div>`, picture, text)
	}
	return htmlf(`<div class="diagram undrawn">`+folded+`%s</div>`, text, optional(`<a href="%s" rel="noreferrer">See it at the source</a>`, b.sourceOf(b.record)))
}

func (b *body) draw(text string) (markup, error) {
	svg, err := b.Draw(text)
	attributes := map[string]string{"alt": "Diagram"}
	// Mermaid's picture has no size of its own, and would fill any room.
	if m := viewBoxWidth().FindStringSubmatch(svg); m != nil {
		attributes["width"] = m[1]
	}
	picture := b.embed(svg, attributes)
	if picture == "" {
		return "", cmp.Or(err, errors.New("its picture is too large, or is none"))
	}
	return picture, nil
}
