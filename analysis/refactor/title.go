package refactor

import (
	"path"
	"strings"

	"declog/analysis/internal/shape"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
)

var hyphens = lazy.Regexp(`[-_]+`)

const maxSlug = 80

// fileSlug returns a title as part of a file name.
func fileSlug(title string) string {
	slug := strings.Trim(hyphens().ReplaceAllString(markdown.Slug(strings.NewReplacer("/", " ", ".", " ").Replace(title)), "-"), "-")
	if len(slug) > maxSlug {
		slug = strings.ToValidUTF8(slug[:maxSlug], "")
		if i := strings.LastIndexByte(slug, '-'); i > 0 {
			slug = slug[:i]
		}
	}
	return slug
}

var markup = lazy.Regexp("`[^`]+`|[\\\\\\[\\]<*`{~]|\\b_|_\\b|&#?\\w+;|#+$")

// headingText makes a title stay text in a heading. Code spans are kept, since people mean them.
func headingText(title string) string {
	return markup().ReplaceAllStringFunc(title, func(m string) string {
		if len(m) > 2 && m[0] == '`' {
			return m
		}
		return `\` + m
	})
}

var closingNumber = lazy.Regexp(` (\d+)$`)

// titleOf makes a title of a file's name. A closing number goes in brackets, since "Part 2" would be read as an id.
func titleOf(file string) string {
	words := strings.NewReplacer("-", " ", "_", " ", ".", " ").Replace(strings.ToLower(record.Stem(path.Base(file))))
	return shape.Capital(closingNumber().ReplaceAllString(words, " ($1)"))
}
