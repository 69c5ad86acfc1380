package source

import (
	"path"
	"slices"
	"strings"
)

// A syntax is as much of a language as tells its comments from its strings.
type syntax struct {
	extensions string
	line       []string    // marks that open a comment to the end of the line
	blocks     [][2]string // marks around a comment
	long       []string    // quotes around a string that may span lines
}

var slashStar = [2]string{"/*", "*/"}

var syntaxes = []syntax{
	{"c cc cpp cs css cue dart go gradle groovy h hpp java js jsx kt kts m mjs cjs proto rs scala scss swift ts tsx zig", []string{"//"}, [][2]string{slashStar}, []string{`"""`, "`"}},
	{"svelte vue", []string{"//"}, [][2]string{slashStar, {"<!--", "-->"}}, []string{"`"}},
	{"hcl tf php nix", []string{"#", "//"}, [][2]string{slashStar}, nil},
	{"py ex exs graphql toml", []string{"#"}, nil, []string{`"""`, "'''"}},
	{"pl ps1 r rb sh yaml yml Dockerfile Makefile", []string{"#"}, nil, nil},
	{"sql", []string{"--"}, [][2]string{slashStar}, []string{"'"}},
	{"lua", []string{"--"}, [][2]string{{"--[[", "]]"}}, nil},
	{"hs", []string{"--"}, [][2]string{{"{-", "-}"}}, nil},
	{"fs ml", []string{"//"}, [][2]string{{"(*", "*)"}}, nil},
	{"erl", []string{"%"}, nil, nil},
}

// Comments returns the comments and docstrings of a source file, in order. It finds none in a language that it does not know.
func Comments(file, text string) (comments []Span) {
	extension := strings.TrimPrefix(path.Ext(file), ".")
	i := slices.IndexFunc(syntaxes, func(s syntax) bool {
		known := strings.Fields(s.extensions)
		return slices.Contains(known, extension) || slices.Contains(known, path.Base(file))
	})
	for at := Start(text); i >= 0 && at < len(text); {
		n := strings.IndexAny(text[at:], "/#-%<({\"'`")
		if n < 0 {
			break
		}
		end, isComment := syntaxes[i].token(text, at+n, extension == "py")
		if isComment {
			comments = append(comments, Range(at+n, end))
		}
		at = end
	}
	return comments
}

// token returns the end of the comment or the string that opens at an offset, or else the next offset.
func (s syntax) token(text string, at int, docstrings bool) (end int, isComment bool) {
	rest := text[at:]
	through := func(opening, closing string) int {
		if n := strings.Index(rest[len(opening):], closing); n >= 0 {
			return at + len(opening) + n + len(closing)
		}
		return len(text)
	}
	for _, marks := range s.blocks {
		if strings.HasPrefix(rest, marks[0]) {
			return through(marks[0], marks[1]), true
		}
	}
	for _, mark := range s.line {
		// Neither "page#part" nor "https://host" has a comment.
		if strings.HasPrefix(rest, mark) && (at == Start(text) || isSpace(text[at-1]) || mark != "#" && text[at-1] != ':') {
			if n := strings.IndexAny(rest, "\r\n"); n >= 0 {
				return at + n, true
			}
			return len(text), true
		}
	}
	for _, quote := range s.long {
		if strings.HasPrefix(rest, quote) {
			return through(quote, quote), docstrings && opensBody(text, at)
		}
	}
	// A quote that its line does not close is an apostrophe.
	for i := 1; (rest[0] == '"' || rest[0] == '\'') && i < len(rest) && !isLineEnd(rest[i]); i++ {
		switch rest[i] {
		case '\\':
			i++
		case rest[0]:
			return at + i + 1, false
		}
	}
	return at + 1, false
}

// opensBody reports whether a Python string starts its line, and is the first thing in a file or a block.
func opensBody(text string, at int) bool {
	before := strings.TrimRight(text[Start(text):at], " \t")
	code := strings.TrimRight(before, " \t\r\n")
	return before == "" || len(code) < len(before) && (code == "" || strings.HasSuffix(code, ":") || strings.HasPrefix(code[strings.LastIndexByte(code, '\n')+1:], "#"))
}
