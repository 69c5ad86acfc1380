package style

import (
	"fmt"
	"strings"

	"declog/analysis/edit"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

var definition = lazy.Regexp(`^\s*\[[^\]]+\]:`)

// Ignore adds a comment that silences a rule at an offset, where it changes nothing on the page.
// In front matter, which cannot hold one, it silences the rule for the file.
func Ignore(d *edit.Draft, file string, offset int, rule, reason string) {
	doc, _ := d.Parse(file)
	text := doc.Text
	line := source.Line(text, offset)
	comment := fmt.Sprintf("<!-- declog-ignore %s: %s -->", rule, reason)
	blocks := doc.BlocksIn(line)
	switch end := line.Trim(text).End; {
	case definition().MatchString(line.In(text)):
		d.Insert(file, line.Start, comment+"\n")
	case len(blocks) == 0 || doc.InCode(offset) && blocks[0].Kind == markdown.Code || doc.InCode(end) || doc.InLink(end):
		IgnoreFile(d, file, rule, reason)
	case blocks[0].Kind == markdown.HeadingBlock: // a space would become a hyphen in the slug
		d.Insert(file, min(doc.Headings[blocks[0].Heading].TextSpan.End, end), comment)
	case blocks[0].Kind == markdown.Table && text[end-1] == '|':
		d.Insert(file, end-1, comment+" ")
	default:
		d.Insert(file, len(strings.TrimSuffix(text[:end], `\`)), " "+comment)
	}
}

// IgnoreFile adds a comment that silences a rule in a whole file.
func IgnoreFile(d *edit.Draft, file, rule, reason string) {
	d.Insert(file, End(d.Text(file)), fmt.Sprintf("\n\n<!-- declog-ignore-file %s: %s -->", rule, reason))
}
