package github

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/parser"
	renderer "github.com/yuin/goldmark/v2/renderer/html"
	"pgregory.net/rapid"
)

func TestLiteralRendersAsItsText(t *testing.T) {
	pieces := strings.Split("a,1, ,\n,\\,`,*,_,[,],(,),<,>,&,amp;,~,#,!,-,+,.,=,|,:,@,x://,<!--,$", ",")
	codeSpan := regexp.MustCompile(`<code>[^<]*</code>`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 10).Draw(t, "pieces"), "")
		markdown := []byte(literal(text))
		var out strings.Builder
		if err := renderer.New().Render(&out, markdown, parser.New().Parse(markdown)); err != nil {
			t.Fatal(err)
		}
		shown := strings.NewReplacer("<p>", "", "</p>\n", "", "<code>", "", "</code>", "").Replace(out.String())
		if strings.Contains(shown, "<") || html.UnescapeString(shown) != oneLine(text) {
			t.Fatalf("%q became %q, which renders as %q", text, markdown, out.String())
		}
		if prose := codeSpan.ReplaceAllString(out.String(), " "); strings.Contains(prose, "@a") || strings.Contains(prose, "#1") {
			t.Fatalf("%q renders as %q, which GitHub would link", text, out.String())
		}
	})
}
