package record

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"declog/index/markdown"
	"declog/index/source"
)

// A Page is what one document says about records.
type Page struct {
	Records  []Record
	Mentions []Mention
	Listings []Listing
	Template bool
	// Excess is the limit that the document is past, if any. The rest is then empty.
	Excess error
}

type parser struct {
	*Vocabulary
	doc         *markdown.Document
	path        string
	hasDecision bool // a whole-file record has had its Decision section
	parts       []source.Span
	triggers    int // words that were tried as the start of a promise
}

// Parse reads the document at path, which is relative to the workspace root.
func (v *Vocabulary) Parse(file string, doc *markdown.Document) Page {
	if IsTemplateName(path.Base(file)) || IsTemplateName(path.Base(path.Dir(file))) {
		return Page{Template: true}
	}
	p := &parser{Vocabulary: v, doc: doc, path: file}
	page := Page{Records: p.sections()}
	if name, ok := ParseName(path.Base(file)); ok && (!isMereWord(name) || len(page.Records) == 0 && len(p.rows(nil)) == 0) {
		if whole := p.wholeFile(name); len(page.Records) == 0 || outranks(&whole, &page.Records[0]) {
			page.Records = []Record{whole}
		}
	}
	if len(page.Records) == 0 || page.Records[0].Form.HasHeading() {
		page.Records = append(page.Records, p.rows(page.Records)...)
		slices.SortFunc(page.Records, func(a, b Record) int { return a.Span.Start - b.Span.Start })
		page.Listings = p.listings(page.Records)
	}
	if cap(page.Records) > len(page.Records) { // the index keeps them
		page.Records = slices.Clone(page.Records)
	}
	for i := range page.Records {
		r := &page.Records[i]
		r.limitSuccessors()
		r.settleScopes()
		if r.Binds() {
			p.findPromises(r)
		}
		if r.MayBind() && len(r.Claims) <= maxClaims {
			p.findPaths(r)
		}
	}
	if err := p.excess(page.Records); err != nil {
		return Page{Excess: err}
	}
	page.Mentions = p.mentions(page.Records)
	return page
}

// isMereWord reports whether a name's prefix is an ordinary word, as in "sprint-12.md".
func isMereWord(name Name) bool {
	return name.Prefix != name.ID.Prefix && !IsUsualPrefix(name.ID.Prefix)
}

// outranks reports whether a numbered file is one record with parts such as "### D-1",
// rather than a file of records such as "2026-q1.md".
func outranks(whole, first *Record) bool {
	status := whole.Field(StatusKey)
	namedAsOtherKind := !whole.Unprefixed && whole.Kind() != Decision && whole.ID.Prefix != first.ID.Prefix
	titledWithSameNumber := whole.IDSpan.Len() > 0 && whole.Heading.Start <= first.Heading.Start && whole.ID.Number == first.ID.Number
	hasOwnStatus := status != nil && !first.Span.Covers(status.Value)
	surer := whole.Evidence == Certain && first.Evidence < Certain
	return namedAsOtherKind || titledWithSameNumber || hasOwnStatus || surer
}

var (
	inlineLink = regexp.MustCompile(`\[([^\]]*)\]\([^)]*\)`)
	titleTag   = regexp.MustCompile(`[\[(][^\[\]()]+[\])]`)
)

// readTitleTag reads a status such as "[SUPERSEDED]" in a heading. It outweighs a field that
// says the record stands, because people strike a title and forget the field.
func (p *parser) readTitleTag(r *Record, title source.Span) {
	text := p.doc.Text
	if !strings.ContainsAny(title.In(text), "[(") {
		return
	}
	for _, m := range titleTag.FindAllStringIndex(title.In(text), -1) {
		value := source.Range(m[0]+1, m[1]-1).Shift(title.Start)
		status := p.Status(text, value)
		shouted := text[value.Start-1] == '[' && status.Span == value || status.Word == strings.ToUpper(status.Word)
		if status.Meaning == "" || p.doc.InLink(value.Start) || p.doc.InCode(value.Start) || !shouted && status.Meaning != Superseded {
			continue
		}
		if status.State() == Ended && r.State() != Ended {
			r.Status = Status{}
		}
		p.addField(r, Field{Key: StatusKey, Syntax: InTitle, Lines: r.Heading, Name: source.At(value.Start), Value: value})
		r.Title = strings.TrimSpace(strings.Replace(r.Title, source.Range(m[0], m[1]).In(title.In(text)), "", 1))
		return
	}
}

// headingID reads the id that opens a heading, and returns the title after it.
// separated reports whether a colon, a dash or the like sets the two apart.
func headingID(rendered string) (w Written, title string, separated, ok bool) {
	rendered = strings.TrimLeftFunc(rendered, isOrnament)
	if w, ok = ReadID(rendered); !ok {
		return w, "", false, false
	}
	rest := rendered[w.Len:]
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ' ' { // "D-1-notes"
		return w, "", false, false
	}
	title = strings.TrimLeft(rest, titleSeparators)
	return w, strings.TrimRight(title, "~"), title == "" || strings.TrimSpace(rest[:len(rest)-len(title)]) != "", true
}

// isOrnament reports whether a character may stand before a heading's id, as a bracket or an emoji does.
func isOrnament(r rune) bool {
	return r == '[' || r == '~' || r == ' ' || r > unicode.MaxASCII && unicode.In(r, unicode.So, unicode.Mn, unicode.Zs)
}

const titleSeparators = " \t\u00a0:.-–—|·)]~"

// locateID returns where an id is written in a heading's source.
func locateID(text string, heading source.Span, id ID) source.Span {
	for at := heading.Start; at < heading.End; at++ {
		if w, ok := ReadID(text[at:heading.End]); ok && w.ID == id {
			return source.Range(at, at+w.Len)
		}
	}
	return source.At(heading.Start)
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
