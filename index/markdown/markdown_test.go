package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"declog/index/source"
)

func parse(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse("log/a.md", text)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestSlugs(t *testing.T) {
	for text, want := range map[string]string{
		"# Rule §4 limits":                 "rule-4-limits",
		"# Go🚀fast":                        "gofast",
		"# Cache 🚀 policy":                 "cache--policy",
		"# `--dry-run` flag":               "--dry-run-flag",
		"# Use host:port":                  "use-hostport",
		"# D-4 — Keep logs":                "d-4--keep-logs",
		"# Größe":                          "größe",
		"# *Very* [good](x.md) a_b":        "very-good-a_b",
		"\uFEFF# First":                    "first",
		"Set `off`\r\n---\r\n":             "set-off",
		"> Quoted\n> ===\n":                "quoted",
		"# Why\n# Why\n# Why 1\n# Why\n":   "why why-1 why-1-1 why-2",
		"---\nk: v\n---\n```\n# no\n```\n": "",
	} {
		var got []string
		for _, h := range parse(t, text).Headings {
			got = append(got, h.Slug)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: slugs %q, want %q", text, got, want)
		}
	}
}

func TestLinks(t *testing.T) {
	for text, want := range map[string]string{
		"[x](old%20plan.md#gr%C3%B6%C3%9Fe)":   "log/old plan.md#größe",
		"[x](<old plan.md#Größe>)":             "log/old plan.md#größe",
		"[x](/b.md) ![y](../c.png) [z](#top)":  "b.md# c.png# log/a.md#top",
		"`[no](no.md)` and [x](b.md)":          "log/b.md#",
		"``a ` [no](no.md)`` [x](b.md)":        "log/b.md#",
		"a `b\n[no](no.md)` c":                 "",
		"\\`[x](b.md)`":                        "log/b.md#",
		"a \\[no](no.md) \\\\[x](b.md)":        "log/b.md#",
		"one ` tick [x](b.md)":                 "log/b.md#",
		"[x][r] and [r]\n\n[r]: b.md\n[u]: u":  "log/b.md#",
		"see <a href=\"b.md\">x</a>":           "log/b.md#",
		"text\n| a |\n| - |\n| [x](b.md) |":    "log/b.md#",
		"> a\n> b [x](b.md)\n> c":              "log/b.md#",
		"<!-- [no](no.md) -->\n[w](https://x)": "",
	} {
		var got []string
		for _, l := range parse(t, text).Links {
			if l.Checked() {
				got = append(got, l.File+"#"+l.Fragment)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: links %q, want %q", text, got, want)
		}
	}
}

func TestHeaderValues(t *testing.T) {
	for written, want := range map[string]string{
		`a # note`: "a", `"a # b" # note`: "a # b", `"a \" # b"`: `a " # b`, `'it''s # b' # note`: "it's # b", `it's # note`: "it's", `C#`: "C#", `a,#12`: "a,#12",
	} {
		doc := parse(t, "---\ntitle: "+written+"\n---\n")
		if got := Scalar(doc.Header.Entries[0].Value.In(doc.Text)); got != want {
			t.Errorf("%s reads as %q, want %q", written, got, want)
		}
	}
}

func FuzzPlainlyQuotedIsReadAsYAMLReadsIt(f *testing.F) {
	for _, value := range []string{`"a: b # c"`, `' é "b" '`, `""`, `"a\tb"`, `'it''s'`, `"a" "b"`, "\"a\n b\"", "'a\u2028b'", "'\ufeff'", "'\xff'"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		var got map[string]string
		if err := yaml.Unmarshal([]byte("key: "+value), &got); isPlainlyQuoted(value) && (err != nil || strings.TrimSpace(got["key"]) != Scalar(value)) {
			t.Errorf("%q reads as %q, but YAML gives %q and %v", value, Scalar(value), got, err)
		}
	})
}

func TestFrontMatterThatIsNotParsedIsValid(t *testing.T) {
	pieces := []string{"\n", "\r\n", "\n- ", "\n  - ", "\n  ", "\nb: ", " ", "\ta", "a\t", "a", "é", "[", "]", "[a, ", "a]", ",", "-", ":", "#", "?", "{", "'", `"`, `"a"`, "*", "|"}
	rapid.Check(t, func(t *rapid.T) {
		for _, value := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6), 50, 50).Draw(t, "values") {
			text := "---\na: " + strings.Join(value, "") + "\n---\n"
			h := ParseHeader(text)
			if err := yaml.Unmarshal([]byte(h.Body.In(text)), new(yaml.Node)); err != nil && h.Problems == nil {
				t.Fatalf("%q has no problem, but YAML says %v", text, err)
			}
		}
	})
}

func TestTidy(t *testing.T) {
	for text, want := range map[string]string{
		"# D-1\r\nok":             "# D-1\r\nok\r\n",
		"# D-1\r\nok\r\n\r\n":     "# D-1\r\nok\r\n",
		"\uFEFFa \nb\t\n":         "\uFEFFa\nb\n",
		"break  \nhere  \n":       "break  \nhere\n",
		"```\ncode  \n```\n\n \n": "```\ncode  \n```\n",
	} {
		if got, _ := source.Apply(text, parse(t, text).Tidy()); got != want {
			t.Errorf("%q: tidied to %q, want %q", text, got, want)
		}
	}
}

func TestHostileInputEndsQuickly(t *testing.T) {
	var ticks strings.Builder
	for n := range 2000 {
		ticks.WriteString(strings.Repeat("`", n+1) + " a\na ")
	}
	bomb := "---\na0: &a0 [x, x]\n"
	for n := range 60 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", n+1, n)
	}
	for name, c := range map[string]struct{ text, cause string }{
		"brackets":       {strings.Repeat("[a] b\n", 40_000), "too many brackets"},
		"wide table":     {strings.Repeat("|a", 4000) + "|\n" + strings.Repeat("|-", 4000) + "|\n" + strings.Repeat("|a|\n", 2000), "cells"},
		"equal headings": {strings.Repeat("# Why\n", 100_000), "headings"},
		"nesting":        {strings.Repeat(">", 50_000) + " a\n", "nest"},
		"lines":          {strings.Repeat("\n", 300_000), "lines"},
		"size":           {strings.Repeat("a", MaxSize+1), "larger"},
		"backticks":      {ticks.String(), "unclosed marks"},
		"alias bomb":     {bomb + "---\n# Title\n", ""},
	} {
		start := time.Now()
		_, err := Parse("a.md", c.text)
		if (err == nil) != (c.cause == "") || err != nil && !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s: error %v, want one about %q", name, err, c.cause)
		}
		t.Log(name, time.Since(start))
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"---\na: [1,\n b]\nc: 'd' # e\n---\n# T {#x}\n", "k: v\nl: w\n---\ntext  \r\n", "[a]: <b c>\n\n[a] `x` ![i](j \"t\")\n",
		"| a | b |\n|-|-|\n| `x\\|y` | [l](m) |\n---\n", "> - a\n>   <!-- declog-ignore x: y -->\n\tcode\r", "a[^1]\n\n[^1]: [n](o)\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := Parse("a.md", text)
		if err != nil {
			if strings.Contains(err.Error(), "parser failed") {
				t.Fatal(err)
			}
			return
		}
		spans := slices.Concat(doc.CodeSpans, doc.Comments)
		for _, l := range doc.Links {
			if spans = append(spans, l.Span, l.TextSpan, l.Dest); l.Dest.In(text) != l.Target {
				t.Errorf("link target %q is not at its span", l.Target)
			}
		}
		for _, h := range doc.Headings {
			spans = append(spans, h.Span, h.TextSpan)
		}
		for _, e := range doc.Header.Entries {
			spans = append(spans, e.Key, e.Value, e.Lines)
		}
		for _, span := range spans {
			if span.Start < 0 || span.Len() < 0 || span.End > len(text) {
				t.Fatalf("span %v is outside the text", span)
			}
		}
		tidied, err := source.Apply(text, doc.Tidy())
		if squeeze := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", ""); err != nil || squeeze.Replace(tidied) != squeeze.Replace(text) {
			t.Errorf("tidying gave %q, %v", tidied, err)
		}
	})
}
