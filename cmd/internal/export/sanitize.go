package export

import (
	"html"
	"slices"
	"strconv"
	"strings"

	token "golang.org/x/net/html"

	"declog/index/lazy"
)

// The elements that a record may use. None of them holds a record in the page, so no end tag can lead out of it.
const (
	plainTags = " a abbr b blockquote caption cite code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 i ins kbd li mark" +
		" ol p pre q rp rt ruby s samp small span strike strong sub summary sup table tbody td tfoot th thead tr tt u ul var wbr br hr "
	plainAttributes = " align colspan height open rowspan start title width "
	// classes are those that goldmark is made to write. A record that writes one gets only its look.
	classes = " box-note box-tip box-warning box-danger label caption footnotes "
)

func among(list, word string) bool { return strings.Contains(list, " "+word+" ") }

// The tokenizer's own Text and TagAttr would link a table of entities that every command builds when it starts.
var attribute = lazy.Regexp(`\s([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+)))?`)

func attributesOf(tag string) map[string]string {
	found := map[string]string{}
	for _, m := range attribute().FindAllStringSubmatch(tag, -1) {
		found[strings.ToLower(m[1])] = html.UnescapeString(m[2] + m[3] + m[4])
	}
	return found
}

// maxOpen is how deep a record's elements may nest.
const maxOpen = 200

// sanitize writes a record's HTML afresh, from the elements and attributes that are known to be
// harmless. Any other tag is shown as text, since it is most often a type such as List<T>.
func (b *body) sanitize(unsafe string) markup {
	var out builder
	var open []string
	var after []markup // what follows each open element
	closeFrom := func(depth int) {
		for i := len(open) - 1; i >= depth; i-- {
			out.add("</%s>%s", open[i], after[i])
		}
		open, after = open[:depth], after[:depth]
	}
	closed, rest := closedComponents(unsafe), unsafe
	for z := token.NewTokenizer(strings.NewReader(unsafe)); ; {
		kind := z.Next()
		raw := string(z.Raw())
		rest = rest[len(raw):]
		written, _ := z.TagName()
		z.NextIsNotRawText() // or a stray <title> would take the rest of the record for its text
		switch name := b.demoted(string(written)); {
		case kind == token.ErrorToken:
			closeFrom(0)
			return out.markup()
		case kind == token.CommentToken || among(" center font picture source ", name):
		case name == "img":
			out.add("%s", b.image(attributesOf(raw), slices.Contains(open, "a")))
		case name == diagramTag:
			out.add("%s", b.diagram(b.withoutKeys(attributesOf(raw)["text"])))
		case name == "input" && attributesOf(raw)["type"] == "checkbox":
			_, checked := attributesOf(raw)["checked"]
			out.add(`<input type="checkbox" disabled%s>`, map[bool]string{true: " checked"}[checked])
		case !among(plainTags, name) || len(open) == maxOpen && kind != token.EndTagToken:
			shown, isComponent := b.component(raw, rest, closed, open)
			if !isComponent {
				shown = b.text(html.UnescapeString(raw), open)
			}
			out.add("%s", shown)
		case kind == token.EndTagToken:
			for depth, other := range slices.Backward(open) {
				if other == name {
					closeFrom(depth)
					break
				}
			}
		default:
			given := attributesOf(raw)
			var href, path markup
			if name == "a" {
				href, path = b.href(given["href"])
			}
			out.add("<%s%s%s>", name, b.attributes(given), href)
			if !among(" br hr wbr ", name) {
				open, after = append(open, name), append(after, path)
			}
		}
	}
}

// text returns text as it is shown inside some elements.
func (b *body) text(text string, open []string) markup {
	if text = b.withoutKeys(text); !slices.Contains(open, "code") && !slices.Contains(open, "pre") {
		text = withEmoji(withoutWikiMarks(b.Snapshot, b.record, text))
	}
	if slices.Contains(open, "table") {
		return breakable(text)
	}
	return htmlf("%s", text)
}

// demoted returns a heading's tag at its level under the record's title, and any other as it is.
func (b *body) demoted(tag string) string {
	if !among(" h1 h2 h3 h4 h5 h6 ", tag) {
		return tag
	}
	return "h" + strconv.Itoa(min(max(int(tag[1]-'0')-b.titleLevel+1, 2), 6))
}

func (b *body) attributes(given map[string]string) (kept markup) {
	for name := range strings.FieldsSeq(plainAttributes) {
		if value, ok := given[name]; ok {
			kept += htmlf(` %s="%s"`, name, value)
		}
	}
	for _, name := range []string{"id", "name"} {
		if id := strings.TrimPrefix(strings.ToLower(given[name]), "user-content-"); id != "" {
			kept += htmlf(` id="%s/%s"`, b.ids[b.record], id)
			break
		}
	}
	if class := given["class"]; !strings.Contains(class, " ") && among(classes, class) {
		kept += htmlf(` class="%s"`, class)
	}
	return kept
}
