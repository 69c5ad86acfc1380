package export

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"path"
	"strings"

	token "golang.org/x/net/html"

	"declog/index/source"
)

// maxImages is how many bytes of images a page holds.
const maxImages = 64 << 20

// image embeds an image of the workspace. Any other is named, and is a link if it is on the web.
func (b *body) image(given map[string]string, inLink bool) markup {
	src := given["src"]
	var data, file string
	if head, encoded, _ := strings.Cut(src, ";base64,"); strings.HasPrefix(head, "data:image/") {
		decoded, _ := base64.StdEncoding.DecodeString(encoded)
		data, src = string(decoded), ""
	} else if t, _ := b.lookUp(src); t.file != "" {
		if file = t.file; !b.Ignored(file) {
			data, _ = b.ConfinedText(file)
		}
	}
	if picture := b.embed(data, given); picture != "" {
		return picture
	}
	switch {
	case file != "":
		b.note("left out %s, which is missing, too large, ignored by git, outside the workspace or not an image", file)
	case strings.HasPrefix(src, "http"):
		b.gaps.WebImages++
	default:
		b.note("left out an image of %s, whose address or data cannot be read", b.record.File.Path)
	}
	name := htmlf(`<span class="image">%s</span>`, cmp.Or(given["alt"], path.Base(cmp.Or(file, src, "unnamed"))))
	if inLink {
		return name
	}
	var attributes markup
	if file != "" {
		attributes = optional(` href="%s" rel="noreferrer"`, b.SourceURL(file))
	} else {
		attributes, _ = b.href(src)
	}
	return htmlf(`<a%s>%s</a>`, attributes, name)
}

// embed returns an image that holds its data, or "" if that is no image or the page has no room for it.
func (b *body) embed(data string, given map[string]string) markup {
	kind := mediaType(data)
	if !strings.HasPrefix(kind, "image/") || b.imageBytes+len(data) > maxImages {
		return ""
	}
	b.imageBytes += len(data)
	return htmlf(`<img loading="lazy" src="data:%s;base64,%s" alt="%s"%s>`, kind, base64.StdEncoding.EncodeToString([]byte(data)), given["alt"], b.attributes(given))
}

// mediaType goes by the content, so that no other kind of file gets into the page under an image's name.
func mediaType(data string) string {
	if isSVG(data) {
		return "image/svg+xml" // in an img, it can run and load nothing
	}
	return http.DetectContentType([]byte(data[:min(len(data), 512)]))
}

// isSVG reports whether the root element is svg. A web page with a chart in it is no image.
func isSVG(data string) bool {
	if !strings.HasPrefix(strings.TrimLeft(data, source.BOM+" \t\r\n"), "<") {
		return false
	}
	for z := token.NewTokenizer(strings.NewReader(data)); ; {
		switch z.Next() {
		case token.ErrorToken:
			return false
		case token.StartTagToken, token.SelfClosingTagToken:
			name, _ := z.TagName()
			return strings.TrimPrefix(string(name), "svg:") == "svg"
		}
	}
}
