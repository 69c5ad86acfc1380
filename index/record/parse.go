package record

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"declog/index/internal/naming"
	"declog/index/lazy"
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
	doc                  *markdown.Document
	path                 string
	name                 Name
	in                   *folder
	fileHint, folderHint naming.Hint
	seen                 signs // of the record that is being read
	lastSplit            struct {
		line, name, value source.Span
		ok                bool
	}
	parts    []source.Span
	triggers int // words that were tried as the start of a promise
}

// signs are what the text of a record shows besides its fields.
type signs struct {
	decides, explains, reasons bool // it has a Decision, a Context, a Rationale or the like
	proposes                   int  // how many of a proposal's sections it has
	atTop                      bool // the text that is being read is where a banner could stand
	banners                    []Field
	likelyStatus               Field // serves if nothing else gives a status
}

func (s *signs) note(key Key) {
	s.decides, s.explains, s.reasons = s.decides || key == Key(DecidedBy), s.explains || key == contextKey, s.reasons || key == proseKey
	if key == proposalKey {
		s.proposes++
	}
}

// Parse reads the document at path, which is relative to the workspace root.
func (v *Vocabulary) Parse(file string, doc *markdown.Document) Page {
	in := v.folderOf(file)
	if in.template || IsTemplateName(path.Base(file)) {
		return Page{Template: true}
	}
	p := &parser{Vocabulary: v, doc: doc, path: file, name: NameOf(file), in: in}
	if len(doc.Links) > 0 && doc.Links[0].Notation == markdown.MenuPath { // a menu only lists records
		return Page{Listings: slices.DeleteFunc(p.listings(nil), func(l Listing) bool { return len(l.Entries) == 0 })}
	}
	page := Page{Records: p.records()}
	if len(page.Records) > 0 && isBlank(&page.Records[0], doc) {
		return Page{Template: true}
	}
	// A page that has no sure number may prove to be its log's index.
	if len(page.Records) == 0 || !page.Records[0].Form.OwnsFile() || page.Records[0].Evidence < Certain && !p.name.IsSureNumber() {
		page.Listings = p.listings(page.Records)
	}
	if cap(page.Records) > len(page.Records)+len(page.Records)/16 { // the index keeps them
		page.Records = slices.Clone(page.Records)
	}
	for i := range page.Records {
		r := &page.Records[i]
		r.limitSuccessors()
		p.findDisputes(r)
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

var blankID = lazy.Regexp(`\b(?:NNN+|XXX+)\b`)

// isBlank reports whether a page with the number 0 is the one to copy, whose title has no number yet or whose status is still to be chosen.
func isBlank(r *Record, doc *markdown.Document) bool {
	return r.Form.OwnsFile() && r.ID.Stem == "" && r.ID.Number == 0 && (blankID().MatchString(r.Heading.In(doc.Text)) || r.Status.Placeholder && r.Date.Span.Len() == 0 && blankYear().MatchString(doc.Text))
}

var inlineLink = lazy.Regexp(`\[([^\]]*)\]\([^)]*\)`)

// headingID reads the id that opens a heading, and returns the title after it.
// separated reports whether a colon, a dash or the like sets the two apart.
func headingID(rendered string) (w Written, title string, separated, ok bool) {
	rendered = strings.TrimLeftFunc(rendered, isOrnament)
	if w, ok = ReadID(rendered); !ok {
		return w, "", false, false
	}
	rest := rendered[w.Len:]
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ' ' && rest[1] != '-' || strings.HasPrefix(rest, "'s ") || strings.HasPrefix(rest, "’s ") { // "D-1-notes", "D-1's cost"
		return w, "", false, false
	}
	title = strings.TrimLeft(rest, titleSeparators)
	return w, strings.TrimRight(title, "~"), title == "" || strings.TrimSpace(rest[:len(rest)-len(title)]) != "", true
}

// isOrnament reports whether a character may stand before a heading's id, as a bracket or an emoji does.
func isOrnament(r rune) bool {
	return r == '[' || r == '【' || r == '~' || r == ' ' || r > unicode.MaxASCII && unicode.In(r, unicode.So, unicode.Mn, unicode.Zs)
}

const titleSeparators = " \t\u00a0:.-–—|·)]~：、．】）｜\u3000"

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
