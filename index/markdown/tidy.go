package markdown

import (
	"slices"
	"strings"

	"declog/index/source"
)

// Tidy returns the edits that remove trailing white space and leave one final line end.
// It keeps white space that changes the page: hard breaks, code, and YAML block scalars.
func (d *Document) Tidy() []source.Edit {
	text := d.Text
	end := len(strings.TrimRight(text, " \t\r\n"))
	if end <= source.Start(text) {
		return nil
	}
	var edits []source.Edit
	for at := 0; ; {
		n := strings.IndexByte(text[at:end], '\n')
		if n < 0 {
			break
		}
		if line := strings.TrimSuffix(text[at:at+n], "\r"); strings.HasSuffix(line, " ") || strings.HasSuffix(line, "\t") {
			if space := source.Range(at+len(strings.TrimRight(line, " \t")), at+len(line)); !d.keepsSpace(space) {
				edits = append(edits, source.Edit{Span: space})
			}
		}
		at += n + 1
	}

	last := source.Line(text, end)
	if space := source.Range(end, last.End); space.Len() > 0 && !d.keepsSpace(space) {
		edits = append(edits, source.Edit{Span: space})
	}
	switch next := source.NextLine(text, end); {
	case next == last.End:
		edits = append(edits, source.Edit{Span: source.At(next), New: source.Newline(text)})
	case next < len(text):
		edits = append(edits, source.Edit{Span: source.Range(next, len(text))})
	}
	return edits
}

func (d *Document) keepsSpace(space source.Span) bool {
	if _, hard := slices.BinarySearch(d.HardBreak, space.End); hard || d.InCode(space.Start) {
		return true
	}
	if space.Start > 0 && d.Text[space.Start-1] == '\\' { // without the space it would be a hard break
		return true
	}
	for i, entry := range d.Header.Entries {
		// A block value keeps the spaces of its last line, and with "|+" the blank lines after it.
		if isBlock := strings.IndexAny(entry.Value.In(d.Text), "|>") == 0; entry.Value.Has(space.Start) || isBlock && d.inEntry(i, space.Start) {
			return true
		}
	}
	blocks := d.BlocksIn(space)
	return len(blocks) > 0 && blocks[0].Kind == HTML && preformatted(blocks[0].Span.In(d.Text))
}

func preformatted(html string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(html[:min(len(html), 8)])), "<pre")
}

// inEntry reports whether an offset is on a line below the key of one of the header's entries, and above the next.
func (d *Document) inEntry(i, offset int) bool {
	end := d.Header.Body.End
	if i+1 < len(d.Header.Entries) {
		end = d.Header.Entries[i+1].Lines.Start
	}
	return source.Range(source.NextLine(d.Text, d.Header.Entries[i].Key.Start), end).Has(offset)
}
