package export

import (
	"cmp"
	"slices"
	"strings"

	"declog/index/lazy"
)

var (
	componentTag = lazy.Regexp(`^</?([A-Z][\w.]*)[\s/>]`)
	componentEnd = lazy.Regexp(`</([A-Z][\w.]*)\s*>`)
)

// closedComponents returns the names that start with a capital and have an end tag in some HTML.
func closedComponents(unsafe string) map[string]bool {
	names := map[string]bool{}
	for _, m := range componentEnd().FindAllStringSubmatch(unsafe, -1) {
		names[m[1]] = true
	}
	return names
}

// component returns what to show for a tag of a site's component, such as <Tab label="Linux">, whose code
// the page cannot run. One that nothing closes, as in List<T>, is no component. rest is the HTML after the tag,
// and open the elements around it.
func (b *body) component(tag, rest string, closed map[string]bool, open []string) (shown markup, ok bool) {
	m := componentTag().FindStringSubmatch(tag)
	closesItself := strings.HasSuffix(tag, "/>")
	if m == nil || !closed[m[1]] && !closesItself {
		return "", false
	}
	given := attributesOf(tag)
	isInProse := slices.ContainsFunc(open, func(name string) bool { return among(" p li td th h2 h3 h4 h5 h6 ", name) })
	if closesItself && isInProse && len(given) == 0 { // as in "use <LinkTo /> here"
		return "", false
	}
	title := cmp.Or(given["label"], given["title"], given["text"])
	if title == "" && tag[1] != '/' && (closesItself || strings.HasPrefix(strings.TrimLeft(rest, " \t\n"), "</"+m[1]+">")) {
		b.note("left out <%s>, a component with no text", m[1])
	}
	return optional("<b>%s</b> ", title), true
}
