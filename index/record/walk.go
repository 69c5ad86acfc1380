package record

import (
	"cmp"
	"slices"
	"strings"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// walk reads the blocks of a record in order: its metadata, its sections, and relations on lines of their own.
// In a file of its own, the metadata ends at the first section. Under a heading, a field may stand anywhere.
func (p *parser) walk(r *Record, blocks []markdown.Block, title *markdown.Heading) {
	var section Key
	ownsFile, inMetadata := r.Form.OwnsFile(), true
	for i, b := range blocks {
		p.seen.atTop = inMetadata && (ownsFile || b.Depth == 0 || i < 3)
		if inMetadata && (b.Kind == markdown.HTML || b.Kind == markdown.HeadingBlock && p.doc.Text[b.Span.Start] != '#') {
			p.readMarkup(b)
		}
		switch {
		case b.Kind == markdown.HeadingBlock:
			h := &p.doc.Headings[b.Heading]
			if h == title {
				section, inMetadata, p.seen.prose = "", true, false
			} else if inMetadata && ownsFile && p.bannerIn(h).Len() > 0 {
				p.suggest(inBanner, unnamed(InProse, b.Span, p.bannerIn(h)))
			} else {
				fields := len(r.Fields)
				section = p.fieldSection(r, blocks[i:])
				// A subtitle, or a heading that is a field, may have the metadata below it.
				aboveStatus := inMetadata && r.Status.Text == "" && i+1 < len(blocks) && slices.ContainsFunc(blocks[i+1].Lines, p.statesStatus)
				inMetadata = ownsFile && (section == metaKey || inMetadata && section == OtherKey && (len(r.Fields) > fields || aboveStatus))
				p.seen.prose = !inMetadata
			}
		case section == StatusKey || section.IsRelation() && section != DecisionKey: // its heading has read it
		case b.Kind == markdown.Rule && !ownsFile: // what follows may be the file's footer
			p.seen.prose = true
		case b.Kind == markdown.Table:
			if inMetadata && (ownsFile || i == 0) {
				p.tableFields(r, b)
			}
		case inMetadata && ownsFile && p.badge(r, b.Span), b.Kind != markdown.Paragraph:
		case inMetadata && ownsFile, !ownsFile && b.Depth <= 1, ownsFile && p.headsSupersedeList(blocks[i:]):
			if !p.lineFields(r, blocks[i:]) {
				if ownsFile && r.Field(DateKey) == nil {
					p.bareDate(r, b.Lines[0], true)
				}
				p.seen.prose = p.seen.prose || len(Words(b.Span.In(p.doc.Text))) > 1 && b.Depth <= 1
			}
		case ownsFile:
			p.proseLines(r, blocks[i:], section, section == DecisionKey || i == len(blocks)-1 && i > 0 && blocks[i-1].Kind == markdown.Rule)
		}
	}
	p.settleStatus(r)
	if r.Summary.Len() == 0 {
		r.Summary = cmp.Or(p.openingProse(blocks), r.Summary) // a blank field still has its place
	}
}

// proseLines reads what may stand on a line of the first block, under any heading: a relation or a claim.
// So may a status, in the Decision or in a footer.
func (p *parser) proseLines(r *Record, blocks []markdown.Block, section Key, mayHoldStatus bool) {
	text, b := p.doc.Text, blocks[0]
	for n, line := range b.Lines {
		if mayHoldStatus && r.Status.Text == "" && b.Depth <= 1 && p.statesStatus(line) {
			_, name, value := p.keyOn(line)
			p.suggest(inLateField, Field{Syntax: InLine, Lines: source.Range(source.LineStart(text, line.Start), line.End), Name: name, Value: value})
		}
		if n == 0 || isUpper(text[line.Start]) && strings.HasSuffix(b.Lines[n-1].In(text), ")") {
			p.relationLine(r, line)
		}
		if !section.IsClaim() {
			p.claimLine(r, blocks, n)
		}
	}
}

// statesStatus reports whether a line is a status field with a known word.
func (p *parser) statesStatus(line source.Span) bool {
	key, _, value := p.keyOn(line)
	return key == StatusKey && p.Status(p.doc.Text, value).Meaning != ""
}

// bareDate takes a line that starts with a date, and with whole set has nothing else, as the date.
func (p *parser) bareDate(r *Record, line source.Span, whole bool) {
	text := p.doc.Text
	if whole && line.Len() > 40 {
		return
	}
	date := ParseDate(text, line)
	if !date.Found() || whole && len(Words(text[line.Start:date.Span.Start]+text[date.Span.End:line.End])) > 1 {
		return
	}
	p.addField(r, Field{Key: DateKey, Syntax: InProse, Lines: source.Line(text, line.Start), Name: source.At(line.Start), Value: date.Span})
}

var statusBadge = lazy.Regexp(`(?i)/badge/(?:[a-z_%20]*?)(?:status|adr|rfc|decision)[-/]((?:[^-/?.\d]|--|%20)+)[-/]`)

func (p *parser) badge(r *Record, span source.Span) bool {
	for _, link := range p.doc.LinksIn(span) {
		if !link.Image {
			continue
		}
		if m := statusBadge().FindStringSubmatchIndex(link.Target); m != nil {
			value := source.Range(m[2], m[3]).Shift(link.Dest.Start)
			p.addField(r, Field{Key: StatusKey, Syntax: InBadge, Lines: source.Line(p.doc.Text, link.Span.Start), Name: link.TextSpan, Value: value})
			return true
		}
	}
	return false
}

// openingProse returns the first paragraph of blocks that is not a field.
func (p *parser) openingProse(blocks []markdown.Block) source.Span {
	for _, b := range blocks {
		if b.Kind == markdown.Paragraph {
			if _, _, isField := splitField(p.doc.Text, b.Lines[0]); !isField {
				return b.Span
			}
		}
	}
	return source.Span{}
}
