package record

import (
	"slices"
	"strings"
	"unicode"

	"declog/index/lazy"
	"declog/index/source"
)

// isEastAsian reports whether a letter is of a script in which a word may run into the next.
func isEastAsian(r rune) bool {
	return r >= 0x3005 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

// skipRun skips East Asian letters, and reports whether there were any.
func (c *cursor) skipRun() bool {
	before := c.at
	c.at = len(c.text) - len(strings.TrimLeftFunc(c.rest(), isEastAsian))
	return c.at > before
}

func scriptOf(text string) Language {
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Hangul, r):
			return Korean
		case unicode.Is(unicode.Hiragana, r):
			return Japanese
		}
	}
	return Chinese
}

// verbLast matches a relation whose verb follows its targets, as Chinese, Japanese and Korean
// write one. Its groups are the targets of the passive, twice, and then those of the active.
var verbLast = lazy.Regexp(`[被由]\s*([^被由，。；]+?)\s*(?:部分)?所?(?:取代|替代|代替|替换|撤销|废止|覆盖|推翻|调整|修订|修正|补充|扩展)` +
	`|([\[\w][^、。（]*?)\s*(?:により|によって|に|で|으로|로|에 의해)\s*(?:一部|部分的に|일부|부분(?:적으로)?)?\s*(?:置き換|置換|代替|廃止|대체|폐기)` +
	`|([\[\w][^、。（]*?)\s*(?:を|을|를)\s*(?:一部|部分的に|일부|부분(?:적으로)?)?\s*(?:置き換|置換|대체)`)

// verbLastSigns spare most text the pattern, whose every match has one of them.
var verbLastSigns = []string{"被", "由", "置", "代替", "廃止", "대체", "폐기"}

var amendingVerbs = []string{"调整", "修订", "修正", "补充", "扩展"}

// findVerbLast returns the relation that such a phrase makes, and where its targets are.
func findVerbLast(text string, value source.Span) (rel Relation, targets source.Span, ok bool) {
	written := value.In(text)
	if !slices.ContainsFunc(verbLastSigns, func(sign string) bool { return strings.Contains(written, sign) }) {
		return rel, targets, false
	}
	m := verbLast().FindStringSubmatchIndex(written)
	if m == nil {
		return rel, targets, false
	}
	rel = Relation{Type: SupersededBy, Phrase: source.Range(m[0], m[1]).Shift(value.Start)}
	if m[6] >= 0 {
		rel.Type = Supersedes
	} else if slices.ContainsFunc(amendingVerbs, func(verb string) bool { return strings.HasSuffix(written[:m[1]], verb) }) {
		rel.Type = AmendedBy
	}
	for _, word := range [...]string{"部分", "一部", "일부", "부분"} {
		rel.Partial = rel.Partial || strings.Contains(written[:m[1]], word)
	}
	return rel, source.Range(max(m[2], m[4], m[6]), max(m[3], m[5], m[7])).Shift(value.Start), true
}

// verbLastRelation reads such a phrase in a value.
func (p *parser) verbLastRelation(r *Record, value source.Span, host Key) {
	if rel, targets, ok := findVerbLast(p.doc.Text, value); ok {
		rel.Host = host
		r.relate(p.targets(r, &cursor{p.doc.Text[:targets.End], targets.Start}, rel, false))
	}
}
