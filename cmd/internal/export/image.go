package export

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"path"
	"slices"
	"strings"

	token "golang.org/x/net/html"

	"declog/index/source"
)

// maxImages is how many bytes of images a page holds.
const maxImages = 64 << 20

// image embeds an image of the workspace. Any other is named, and is a link if it is on the web.
func (b *body) image(given map[string]string, inLink bool) markup {
	src, t := given["src"], b.targets[given["src"]]
	var data string
	if head, encoded, _ := strings.Cut(src, ";base64,"); strings.HasPrefix(head, "data:image/") {
		decoded, _ := base64.StdEncoding.DecodeString(encoded)
		data, src = string(decoded), ""
	} else if t.file != "" && !b.Ignored(t.file) {
		data, _ = b.ConfinedText(t.file)
	}
	if kind := mediaType(data); strings.HasPrefix(kind, "image/") && b.imageBytes+len(data) <= maxImages {
		b.imageBytes += len(data)
		return htmlf(`<img loading="lazy" src="data:%s;base64,%s" alt="%s"%s>`, kind, base64.StdEncoding.EncodeToString([]byte(data)), given["alt"], b.attributes("img", given))
	}
	if t.file != "" && !slices.Contains(b.leftOut, t.file) {
		b.leftOut = append(b.leftOut, t.file)
	}
	name := cmp.Or(given["alt"], path.Base(cmp.Or(t.file, src)))
	if inLink {
		return htmlf(`<span class="image">%s</span>`, name)
	}
	return htmlf(`<a%s><span class="image">%s</span></a>`, b.href(src), name)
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
