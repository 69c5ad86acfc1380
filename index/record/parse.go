package record

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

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
	Prompt   Digest // of a template's Decision
	// Excess is the limit that the document is past, if any. The rest is then empty.
	Excess error
}

type parser struct {
	*Vocabulary
	doc                  *markdown.Document
	path                 string
	name                 Name
	in                   *folder
	pin                  Pin
	kind                 Kind // of its records, if configuration or the file's name says
	inFull               bool
	fileHint, folderHint naming.Hint
	seen                 signs         // of the record that is being read
	parts                []source.Span // room to work in, as is fields
	fields               []Field
	triggers             int // words that were tried as the start of a promise
}

// signs are what the text of a record shows besides its fields.
type signs struct {
	decides, explains, reasons bool // it has a Decision, a Context, a Rationale or the like
	proposes                   int  // how many of a proposal's sections it has
	atTop                      bool // the text that is being read is where a banner could stand
	prose                      bool // some has been read, which ends the opening metadata
	notices                    []notice
}

func (s *signs) note(key Key) {
	s.decides, s.explains, s.reasons = s.decides || key == DecisionKey, s.explains || key == ContextKey, s.reasons || key == proseKey
	if key == proposalKey {
		s.proposes++
	}
}

// Parse reads the document at path, which is relative to the workspace root.
func (v *Vocabulary) Parse(file string, doc *markdown.Document) Page {
	p := v.parser(file, doc, false)
	return p.parse()
}

// ParseInFull is Parse that also keeps each record's parts.
func (v *Vocabulary) ParseInFull(file string, doc *markdown.Document) Page {
	p := v.parser(file, doc, true)
	return p.parse()
}

// ParseTemplate reads a template in full, as the record that it would make.
func (v *Vocabulary) ParseTemplate(file string, doc *markdown.Document) *Record {
	p := v.parser(file, doc, true)
	return p.template()
}

func (p *parser) template() *Record {
	doc := p.doc
	// Instructions may stand above a heading that only says "Title".
	title := p.titleHeading(doc.Headings)
	if i := slices.IndexFunc(doc.Headings, func(h markdown.Heading) bool {
		return h.Level == 1 && p.Key(h.Text) == TitleKey || strings.HasSuffix(h.Text, ": Title")
	}); i >= 0 {
		title = &doc.Headings[i]
	}
	r := p.wholeFile(WholeFile, title)
	r.Parts = slices.DeleteFunc(r.Parts, func(part Part) bool {
		return part.Level > 0 && part.Key == OtherKey && part.Lines.Start < r.Heading.Start
	})
	return &r
}

func (v *Vocabulary) parser(file string, doc *markdown.Document, inFull bool) parser {
	p := parser{Vocabulary: v, doc: doc, path: file, name: NameOf(file), in: v.folderOf(file), inFull: inFull}
	if v.dialect.PinAt != nil {
		p.pin = v.dialect.PinAt(file)
	}
	if p.kind = p.pin.Kind; p.kind == "" && naming.IsRegister(path.Base(file)) {
		p.kind = Question
	}
	return p
}

func (p *parser) parse() Page {
	doc := p.doc
	if isNamed := p.pin.Path == p.path; !isNamed && (p.in.template || IsTemplateName(path.Base(p.path))) {
		return Page{Template: true, Prompt: p.template().Decision.Digest}
	}
	if len(doc.Links) > 0 && doc.Links[0].Notation == markdown.MenuPath { // a menu only lists records
		return Page{Listings: slices.DeleteFunc(p.listings(nil), func(l Listing) bool { return len(l.Entries) == 0 })}
	}
	page := Page{Records: p.records()}
	if len(page.Records) > 0 && p.pin.Path != p.path && isBlank(&page.Records[0], doc) {
		return Page{Template: true, Prompt: page.Records[0].Decision.Digest}
	}
	if len(page.Records) > 0 && !page.Records[0].Form.OwnsFile() {
		p.closeQuestions(page.Records)
		nameUnlessNumbered(page.Records)
	}
	// A page that has no sure number may prove to be its log's index.
	if len(page.Records) == 0 || !page.Records[0].Form.OwnsFile() || page.Records[0].Evidence < Certain && !p.name.IsSureNumber() {
		page.Listings = p.listings(page.Records)
	}
	if cap(page.Records) > len(page.Records)+len(page.Records)/16 { // the index keeps them
		page.Records = append([]Record(nil), page.Records...)
	}
	for i := range page.Records {
		r := &page.Records[i]
		switch {
		case p.pin.Path == p.path || p.pin.Form != "" || p.pin.Match != nil:
			r.Source = Configured
		case r.Unprefixed && !r.Form.OwnsFile() && r.IDSpan.Len() == 0, r.Form.OwnsFile() && r.Evidence < Likely && !p.name.IsSureNumber():
			r.Source = Guessed
		}
		p.settleState(r)
		r.limitSuccessors()
		p.findDisputes(r)
		r.settleScopes()
		if r.Binds() {
			p.findPromises(r)
		}
		if r.MayBind() && len(r.Claims) <= maxClaims {
			r.Paths = r.PathsIn(doc)
		}
	}
	if err := p.excess(page.Records); err != nil {
		return Page{Excess: err}
	}
	page.Mentions = p.mentions(page.Records)
	return page
}

// isBlank reports whether a page with the number 0 is the one to copy, whose title has no number yet or whose status is still to be chosen.
func isBlank(r *Record, doc *markdown.Document) bool {
	return r.Form.OwnsFile() && r.ID.Stem == "" && r.ID.Number == 0 && (hasBlank(r.Heading.In(doc.Text)) || r.Status.Placeholder && r.Date.Span.Len() == 0 && hasAnyBlank(doc.Text))
}

var inlineLink = lazy.Regexp(`\[([^\]]*)\]\([^)]*\)`)

// The limits keep the work on one file in proportion to its size.
const (
	maxRelations = 1_000 // of one record
	maxClaims    = 1_000
	maxPrefixes  = 100
	maxTriggers  = 20_000
	maxPathSize  = 256 // a longer word is no path
)

// excess returns the limit that a file is past, or nil. What is counted may have stopped just beyond it.
func (p *parser) excess(records []Record) error {
	claims, prefixes := 0, map[string]bool{}
	for i := range records {
		r := &records[i]
		if len(r.Relations) > maxRelations {
			return fmt.Errorf("%s states more than %d relations", r.Label, maxRelations)
		}
		claims, prefixes[r.ID.Prefix] = claims+len(r.Claims), true
	}
	switch {
	case claims > maxClaims:
		return fmt.Errorf("it makes more than %d claims on the code", maxClaims)
	case len(prefixes) > maxPrefixes:
		return fmt.Errorf("its ids have more than %d different prefixes", maxPrefixes)
	case p.triggers > maxTriggers:
		return fmt.Errorf(`it has more than %d words such as "remove" and "must"`, maxTriggers)
	}
	return nil
}

// begin starts the reading of a record.
func (p *parser) begin(r *Record) {
	p.seen = signs{notices: p.seen.notices[:0]}
	if p.pin.Kind != "" || !IsUsualPrefix(r.ID.Prefix) || r.Unprefixed {
		r.kind = p.kind
	}
}

// plainPrefix returns the prefix of records that write none.
func (p *parser) plainPrefix() string { return cmp.Or(p.kind.Prefix(), "D") }
