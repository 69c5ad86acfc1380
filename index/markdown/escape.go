package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/util"

	"declog/index/lazy"
)

var (
	entity  = lazy.Regexp(`^&#?\w+;`)
	escaped = lazy.Regexp(`\\([[:punct:]])`)
)

// Escape makes text stay text, on one line. also has the marks that count only where it goes, such as "|" in a table.
// An underscore inside a word, as in max_age, is no markup.
func Escape(text, also string) string {
	text = strings.Join(strings.Fields(text), " ")
	var out strings.Builder
	for i := range len(text) {
		c := text[i]
		mayEmphasise := c == '_' && (i == 0 || i+1 == len(text) || !inWord(text[i-1]) || !inWord(text[i+1]))
		if strings.IndexByte("\\`*[]<", c) >= 0 || strings.IndexByte(also, c) >= 0 || mayEmphasise || c == '&' && entity().MatchString(text[i:]) {
			out.WriteByte('\\')
		}
		out.WriteByte(c)
	}
	return out.String()
}

func inWord(c byte) bool { return util.IsAlphaNumeric(c) || c == '_' }

// Unescape drops the backslashes that escape marks.
func Unescape(text string) string { return escaped().ReplaceAllString(text, "$1") }
