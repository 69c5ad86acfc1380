package markdown

import (
	"math/rand/v2"
	"testing"
)

func TestPlainListsReadAsGoldmarkReadsThem(t *testing.T) {
	quick, plain := gfm, newParser()
	defer func() { gfm = quick }()
	bullets := []string{"- a\n", "- a\n", "* b `c` \\`\r\n", "- **D:** e  \n", "- a|b\n", "- `", "-\n", "\n", "\n", "  ", "2. f\n"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := ""
		for range random.IntN(12) {
			from := [][]string{bullets, bullets, pieces}[random.IntN(3)]
			text += from[random.IntN(len(from))]
		}
		gfm = quick
		got := spell(Parse("a.md", text))
		gfm = plain
		if want := spell(Parse("a.md", text)); got != want {
			t.Fatalf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}
