package markdown_test

import (
	"testing"

	"declog/index/markdown"
)

func TestEscape(t *testing.T) {
	for _, test := range []struct{ text, also, want string }{
		{"max_age -> $5 | R&D", "", "max_age -> $5 | R&D"},
		{"_a_ *b* [c] <d> &amp; \\", "", `\_a\_ \*b\* \[c\] \<d> \&amp; \\`},
		{"max_age | é", "|_", `max\_age \| é`},
	} {
		if got := markdown.Escape(test.text+"\r\n", test.also); got != test.want || markdown.Unescape(got) != test.text {
			t.Errorf("Escape(%q, %q) = %q, want %q, which Unescape undoes", test.text, test.also, got, test.want)
		}
	}
}
