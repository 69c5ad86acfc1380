package record

import (
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"declog/index/internal/naming"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// A Listing is a table or list of links under one heading. It is an index if its entries
// turn out to be most of a series.
type Listing struct {
	Marked  bool        // by <!-- adr-index --> or the like
	Group   Status      // what its heading says of its entries, as "### Rejected" does
	Heading source.Span // empty above the first heading
	Header  markdown.Row
	Entries []Entry
	Vacant  source.Span // a line such as "* None" under a status heading
}

// IsTable reports whether the entries are rows.
func (l *Listing) IsTable() bool { return len(l.Header.Cells) > 0 }

// An Entry is a row or an item that may stand for a record.
type Entry struct {
	Lines  source.Span
	Link   *markdown.Link // nil in a row that has only an id
	InCode bool           // Link stands for a path in a code span
	Leads  bool           // the first cell of its row names the record
	ID     ID
	Label  string // ID as written
	IDSpan source.Span
	Status Status
	Cell   source.Span // of Status
}

var (
	indexMarker = lazy.Regexp(`(?i)^<!--\s*(?:(?:adr|rfc|decisions?)[- ]?(?:index|log))\b`)
	chosenWords = []string{
		"related", "references", "see", "key", "bearing", "recent", "latest", "selected", "highlights", "relevant",
		"important", "notable", "examples", "links", "sources", "start", "further", "numbering", "convention",
	}
)

func (p *parser) listings(records []Record) (found []Listing) {
	doc := p.doc
	if !slices.ContainsFunc(doc.Blocks, p.mayList) { // which spares reading each heading as a status
		return nil
	}
	inRecord := func(b markdown.Block) bool {
		return len(records) > 0 && records[0].Form.HasHeading() && insideAny(records, b.Span.Start)
	}
	var current Listing
	entryDepth := math.MaxInt // of the item, if any, that is an entry and holds the block
	flush := func() {
		if len(current.Entries) > 0 && (current.Marked || !isSelection(current.Heading.In(doc.Text))) || current.Group.Meaning != "" {
			found = append(found, current)
		}
		current.Entries, current.Header = nil, markdown.Row{}
	}
	for _, b := range doc.Blocks {
		switch {
		case p.marksIndex(b):
			flush()
			current.Marked = true
		case inRecord(b) && (!current.Marked || b.Kind == markdown.HeadingBlock):
			if current.Marked {
				flush()
				current.Marked = false
			}
		case b.Kind == markdown.HeadingBlock:
			flush()
			group := p.groupStatus(doc.Headings[b.Heading].TextSpan)
			current = Listing{Heading: b.Span, Group: group, Marked: current.Marked && group.Meaning != ""}
		case b.Kind == markdown.Table:
			if len(current.Entries) > 0 {
				flush()
			}
			p.tableEntries(&current, b)
			if len(current.Entries) > 0 {
				flush()
			}
		case b.Kind == markdown.Paragraph && b.OpensItem:
			if b.Depth <= entryDepth {
				entryDepth = math.MaxInt
			}
			if e, ok := p.itemEntry(b, current.Marked); ok && (b.Depth <= entryDepth || !p.opensWithWord(b, e)) {
				current.Entries, current.Header, entryDepth = append(current.Entries, e), markdown.Row{}, min(entryDepth, b.Depth)
			}
		}
		if b.Kind == markdown.Paragraph && current.Group.Meaning != "" && !inRecord(b) && vacant().MatchString(b.Span.In(doc.Text)) {
			current.Vacant = source.Line(doc.Text, b.Span.Start)
		}
	}
	flush()
	if !slices.ContainsFunc(found, func(l Listing) bool { return len(l.Entries) > 0 }) {
		return nil
	}
	return found
}

// mayList reports whether a block has an entry, or marks the place for some.
func (p *parser) mayList(b markdown.Block) bool {
	switch {
	case b.Kind == markdown.Table:
		var l Listing
		p.tableEntries(&l, b)
		return len(l.Entries) > 0
	case b.Kind == markdown.Paragraph && b.OpensItem:
		_, ok := p.itemEntry(b, false)
		return ok
	}
	return p.marksIndex(b)
}

func (p *parser) marksIndex(b markdown.Block) bool {
	written := strings.TrimSpace(b.Span.In(p.doc.Text))
	return b.Kind == markdown.HTML && strings.HasPrefix(written, "<!--") && indexMarker().MatchString(written)
}

// isSelection reports whether a heading says that the records under it are only some, as "Related decisions" does.
func isSelection(heading string) bool {
	return slices.ContainsFunc(Words(strings.ToLower(heading)), func(w string) bool { return slices.Contains(chosenWords, w) })
}

// groupStatus reads a heading as the status of what it lists. Some languages put that after the
// noun and in the plural, as in "ADR activos".
func (p *parser) groupStatus(title source.Span) Status {
	text := p.doc.Text
	if status := p.statusWord(text, title); status.Meaning != "" {
		return status
	}
	if c := (cursor{text[:title.End], title.Start}); c.takeWords("adr", "adrs", "rfc", "rfcs", "decisions", "decisiones", "décisions", "decisões", "decisioni") {
		title = source.Range(c.at, title.End).Trim(text)
	}
	singular := source.Range(title.Start, title.Start+len(strings.TrimSuffix(title.In(text), "s")))
	if found := p.statusWord(text, singular); found.Meaning != "" && found.Span == singular && (found.Language != English || singular == title) {
		found.Word, found.Span = strings.Clone(title.In(text)), title
		return found
	}
	return Status{}
}

// pathEntry reads the code span that opens an item as a link, if it is the path of a file named like a record.
func (p *parser) pathEntry(item source.Span) *markdown.Link {
	rest, ok := strings.CutPrefix(item.In(p.doc.Text), "`")
	written, _, closed := strings.Cut(rest, "`")
	if !ok || !closed || !IsMarkdown(written) || !isPath(written) {
		return nil
	}
	if _, named := ParseName(path.Base(written)); !named {
		return nil
	}
	written = strings.Clone(written)
	inner := source.Range(item.Start+1, item.Start+1+len(written))
	link := &markdown.Link{Span: source.Range(item.Start, inner.End+1), Dest: inner, Target: written, File: path.Join(path.Dir(p.path), written)}
	if top, _, _ := strings.Cut(p.path, "/"); strings.HasPrefix(written, top+"/") || written[0] == '/' {
		link.File = path.Join(".", written)
	}
	return link
}

// itemEntry reads an item that opens with a link to a record, with an id and then the link, or with its path.
func (p *parser) itemEntry(b markdown.Block, marked bool) (Entry, bool) {
	text := p.doc.Text
	link, inCode := p.entryLink(b.Span, marked), false
	if link == nil || hasSeveralWords(text[b.Span.Start:link.Span.Start]) {
		if link, inCode = p.pathEntry(b.Span), true; link == nil {
			return Entry{}, false
		}
	}
	e := Entry{Lines: source.Range(source.Line(text, b.Span.Start).Start, b.Span.End), Link: link, InCode: inCode}
	// A status may close the item, as in "— accepted" or "(superseded)".
	tail := source.Range(link.Span.End, b.Span.End)
	tail.Start += max(strings.LastIndexAny(tail.In(text), "(—–:,-["), 0)
	if status := p.statusWord(text, tail); status.Meaning != "" && len(Words(text[status.Span.End:tail.End])) == 0 {
		e.Status, e.Cell = status, status.Span
	}
	return e, true
}

// opensWithWord reports whether an item reads as "See [ADR-2](…)" does, which under an entry is only a note.
func (p *parser) opensWithWord(b markdown.Block, e Entry) bool {
	lead := p.doc.Text[b.Span.Start:e.Link.Span.Start]
	return strings.ContainsFunc(lead, unicode.IsLetter) && !strings.ContainsFunc(lead, unicode.IsDigit)
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

func hasSeveralWords(s string) bool {
	return strings.ContainsFunc(strings.TrimLeftFunc(strings.TrimLeftFunc(s, isNoLetter), unicode.IsLetter), unicode.IsLetter)
}

func (p *parser) tableEntries(l *Listing, table markdown.Block) {
	text := p.doc.Text
	l.Header = table.Rows[0]
	column := slices.IndexFunc(l.Header.Cells, func(cell source.Span) bool { return p.Key(cell.In(text)) == StatusKey })
	topics := 0
	for _, row := range table.Rows[1:] {
		if len(row.Cells) == 0 {
			continue
		}
		e := Entry{Lines: row.Span, Link: p.entryLink(row.Span, l.Marked)}
		label := strings.Trim(row.Cells[0].In(text), "*_`")
		ref, hasID := ParseRef(label)
		if hasID = hasID && ref.ID.Prefix != "" && ref.Stem == ""; hasID {
			e.ID, e.Label, e.IDSpan = ref.ID, ref.Written, locateID(text, row.Cells[0], ref.ID)
			if e.Link != nil {
				if linked, _ := LinkedID(e.Link); !linked.SameNumber(e.ID) {
					e.Link = nil // it leads to a successor or the like
				}
			}
		}
		opensWithLink := e.Link != nil && (len(row.Cells) <= 2 || e.Link.Span.Start < row.Cells[2].Start)
		if !hasID && !opensWithLink {
			continue
		}
		e.Leads = hasID || row.Cells[0].Covers(e.Link.Span)
		if column >= 0 && column < len(row.Cells) {
			e.Cell = row.Cells[column]
			e.Status = p.Status(text, e.Cell)
		}
		if !hasID && len(row.Cells) > 1 && row.Cells[1].Covers(e.Link.Span) {
			if next := p.recordLink(source.Range(e.Link.Span.End, row.Cells[1].End)); next != nil && next.Target != e.Link.Target {
				topics++
			}
		}
		l.Entries = append(l.Entries, e)
	}
	if topics > 1 && 3*topics > len(l.Entries) { // its rows are topics, each with the records that bear on it
		l.Entries = nil
	}
}

// entryLink returns the link by which a row or an item stands for a record. Under a marker the target may
// have any name, as a site's route or a wiki's page does.
func (p *parser) entryLink(span source.Span, marked bool) *markdown.Link {
	links := p.doc.LinksIn(span)
	if link := p.recordLink(span); link != nil || !marked || len(links) == 0 || !links[0].Local() || links[0].Image {
		return link
	}
	return &links[0]
}

// recordLink returns the first link in span whose target is named like a record.
func (p *parser) recordLink(span source.Span) *markdown.Link {
	links := p.doc.LinksIn(span)
	for i := range links {
		link := &links[i]
		if link.File == "" || link.Image {
			continue
		}
		if _, ok := LinkedID(link); ok || p.mayNameRecord(link) {
			return link
		}
	}
	return nil
}

// mayNameRecord reports whether a link with no id leads where a record that has none could be.
func (p *parser) mayNameRecord(link *markdown.Link) bool {
	if link.File == p.path {
		return p.fileHint >= naming.Strong
	}
	return IsMarkdown(link.File) && (p.folderHint >= naming.Strong && source.Holds(path.Dir(p.path), link.File) || naming.InLog(link.File))
}
