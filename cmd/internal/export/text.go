package export

import (
	"cmp"
	"html"
	"strings"

	"github.com/yuin/goldmark-emoji/v2/definition"

	"declog/index"
	"declog/index/lazy"
)

// shortcode is :white_check_mark:, but not the :b: of a:b:c. Only the emoji package's table is used,
// since its parser would have every command build that when it starts.
var shortcode = lazy.Regexp(`\B:[a-z0-9_+-]+:\B`)

func withEmoji(text string) string {
	if strings.Count(text, ":") < 2 {
		return text
	}
	return shortcode().ReplaceAllStringFunc(text, func(code string) string {
		if emoji, ok := definition.Github().Get(strings.Trim(code, ":")); ok && emoji.IsUnicode() {
			return string(emoji.Unicode)
		}
		return code
	})
}

var (
	wikiLink = lazy.Regexp(`!?\[\[([^\s\[\]|][^\[\]|]*)(?:\|([^\[\]]*))?\]\]`)
	boxMark  = lazy.Regexp(`(^|\s)(?::{3,}[\w-]*|!!! [\w-]+|\[![\w-]+\][+-]?)(?:\s|$)`)
)

// readable returns a record's title, heading or summary without the marks that only some tools draw.
func readable(s index.Snapshot, r *index.Record, text string) string {
	return withEmoji(strings.TrimSpace(boxMark().ReplaceAllString(withoutWikiMarks(s, r, text), "$1")))
}

func withoutWikiMarks(s index.Snapshot, r *index.Record, text string) string {
	if strings.Contains(text, "[[") && s.UsesWikiLinks(r.File.Path) {
		text = wikiLink().ReplaceAllStringFunc(text, func(link string) string {
			m := wikiLink().FindStringSubmatch(link)
			return cmp.Or(m[2], m[1])
		})
	}
	return text
}

var (
	longWord = lazy.Regexp(`\S{20,}`)
	joint    = lazy.Regexp(`[/._,=:]+`)
)

// breakable lets a long path or address wrap after its punctuation, so that a table can fit a page with its words whole.
func breakable(text string) markup {
	return markup(longWord().ReplaceAllStringFunc(html.EscapeString(text), func(word string) string {
		return joint().ReplaceAllString(word, "$0<wbr>")
	}))
}
