package markdown

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// pieces open and close every kind of block, and hold everything that a document notes.
var pieces = []string{
	"\n", "\n", "\n", "\n\n", "\r\n", "\r", " ", "  ", "    ", "\t", "word", "é", "\\", "\uFEFF",
	"\n# A\n", "\n## A\n", "\n### D-1: `b` [c](d)\n", "\n#\n", "#", "\n#a\n", "\n===\n", "\n---\n", "---\nk: [l](m)\n", " {#id}", "k: v\n",
	"\n- a", "\n* **b** `c`\n", "\n- a\n\n", "\n- ", "\n-\n", "\n1. ", "\n> ", "\n```\n", "\n~~~", "`", "`code`", "*", "[", "]", "[a](b.md#c)", "![i](j)", "[r]", "\n[r]: s\n", "[^1]", "\n[^1]: n\n",
	"\n<div>\n", "\n<pre>", "</pre>", "<a id='x'>", "<a href='y'>", "<!--", "-->", "<!-- declog-ignore -->", "\n| a | [b](c) |\n|-|-|\n| `d` | e |\n", "|",
}

func spell(doc *Document, err error) string {
	same := *doc
	same.budget, same.Untidy = budget{}, nil
	same.Links = slices.Clone(doc.Links)
	var from []string
	for i := range same.Links {
		from, same.Links[i].from = append(from, same.Links[i].From()), nil
	}
	return fmt.Sprintf("%+v %v %v %v", same, from, doc.Untidy, err)
}

// checkReparse returns what Reparse makes of an edit, once that is shown to equal what Parse does.
func checkReparse(t *testing.T, old *Document, text string) *Document {
	t.Helper()
	before := spell(old, nil)
	doc, err := Reparse(old, "a.md", text)
	if got, want := spell(doc, err), spell(Parse("a.md", text)); got != want {
		t.Fatalf("from %q to %q:\n got %q\nwant %q", old.Text, text, got, want)
	}
	if spell(old, nil) != before {
		t.Fatalf("from %q to %q: the old document changed", old.Text, text)
	}
	return doc
}

func TestReparseEqualsParse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(n int) (text string) {
		for range random.IntN(n + 1) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 300 {
		doc, _ := Parse("a.md", some(40))
		for range 10 {
			start := random.IntN(len(doc.Text) + 1)
			end := min(start+random.IntN(2)*random.IntN(12), len(doc.Text))
			doc = checkReparse(t, doc, doc.Text[:start]+some(2)+doc.Text[end:])
		}
	}
}

func TestReparseReadsOnlyTheEditedSection(t *testing.T) {
	text := strings.Repeat("## Section\n\n`code`\n\n", 100)
	old, _ := Parse("a.md", text)
	doc := checkReparse(t, old, strings.Replace(text, "code", "more code", 1))
	if read := doc.budget.inlines - old.budget.inlines; read != 1 {
		t.Errorf("read %d code spans again, want 1", read)
	}
}

func TestEditsPastALimitAreRefusedAsAFreshParseIs(t *testing.T) {
	heavy := "# A\n\n" + strings.Repeat("[a] b\n", 1500) + "\n"
	doc, err := Parse("a.md", heavy)
	if err != nil {
		t.Fatal(err)
	}
	for n := 2; len(doc.Blocks) > 0; n++ {
		if doc = checkReparse(t, doc, strings.Repeat(heavy, n)); n > 10 {
			t.Fatal("no limit was reached")
		}
	}
}

func FuzzReparse(f *testing.F) {
	for i, piece := range pieces {
		f.Add("# A\n- a\n\n# B\n"+piece, pieces[len(pieces)-1-i], piece, "\n# C\n- `c` [d](e)  \nf\n")
	}
	f.Fuzz(func(t *testing.T, head, old, typed, tail string) {
		doc, _ := Parse("a.md", head+old+tail)
		checkReparse(t, doc, head+typed+tail)
	})
}

func TestAReleasedDocumentLeavesNothingInTheNext(t *testing.T) {
	const text = "# A\n\n- b `c`\n\n[d](e.md)\n"
	want := spell(Parse("a.md", text))
	for _, piece := range pieces {
		doc, _ := Parse("b.md", "## Other `code`\n"+piece+"\n")
		outline := fmt.Sprint(doc.Outline)
		kept := doc.Outline
		doc.Release()
		if got := spell(Parse("a.md", text)); got != want || fmt.Sprint(kept) != outline {
			t.Errorf("after %q:\n got %s\nwant %s", piece, got, want)
		}
	}
}
