package record

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"declog/index/markdown"
	"declog/index/source"
)

// wholeFile reads a file whose name gives it a number or a date as one record.
func (p *parser) wholeFile(name Name) Record {
	doc := p.doc
	r := Record{ID: name.ID, Form: WholeFile, Span: source.Range(0, len(doc.Text)), Heading: source.Line(doc.Text, 0)}
	title := p.titleHeading()
	titlePrefix := ""
	if title != nil {
		r.Heading, r.Title = title.Span, title.Text
		titlePrefix = p.readTitle(&r, title)
	}
	p.settlePrefix(&r, name, titlePrefix)

	r.Fields = slices.Grow(r.Fields, len(doc.Header.Entries))
	for _, e := range doc.Header.Entries {
		p.addField(&r, Field{Syntax: InHeader, Lines: e.Lines, Name: e.Key, Value: e.Value})
	}
	sections := p.readBody(&r, title)
	if title != nil {
		p.readTitleTag(&r, title.TextSpan)
	}
	if f := r.Field(TitleKey); f != nil && f.Text != "" && title == nil {
		r.Title, r.Heading = f.Text, source.Line(doc.Text, f.Lines.Start)
		if w, rest, _, ok := headingID(f.Text); ok && IsUsualPrefix(w.ID.Prefix) {
			r.Title, r.IDSpan = rest, locateID(doc.Text, f.Value, w.ID)
			r.Numbers = append(r.Numbers, Number{w.ID.Number, source.Range(r.IDSpan.End-w.Digits, r.IDSpan.End), true})
		}
	}
	if r.Title == "" {
		r.Title = strings.Join(strings.FieldsFunc(name.Stem[name.End:], func(r rune) bool { return r == '-' || r == '_' }), " ")
	}
	p.readNumbers(&r)
	r.Evidence = p.gradeFile(&r, sections)
	return r
}

// titleHeading returns the first heading, unless that is "Meta", "Status" or another section.
func (p *parser) titleHeading() *markdown.Heading {
	headings := p.doc.Headings
	// A header of one line, closed by "---", is a heading to markdown.
	if len(headings) > 0 {
		if _, _, isField := p.statusHeading(&headings[0]); isField {
			headings = headings[1:]
		}
	}
	if len(headings) == 0 {
		return nil
	}
	h := &headings[0]
	if key := p.Key(h.Text); key != OtherKey && key != ADRKey && key != Key(FromRFC) && !strings.ContainsAny(h.Text, "0123456789") {
		return nil
	}
	if _, _, _, numbered := headingID(h.Text); h.Level > 2 && !numbered {
		return nil
	}
	return h
}

var bareNumberTitle = regexp.MustCompile(`^\[?(\d{1,7})(?:[.:)\]]\s*|\s+[-–—|]\s+|\s+|$)`)

// readTitle takes the number off a title, and returns the prefix that it had.
func (p *parser) readTitle(r *Record, h *markdown.Heading) (prefix string) {
	text := p.doc.Text
	if r.ID.Stem != "" {
		return ""
	}
	// The id opens the title, or follows a project's name and a dash.
	for offset, rest := 0, h.Text; ; {
		w, title, _, ok := headingID(rest)
		if ok && (IsUsualPrefix(w.ID.Prefix) || w.ID == r.ID) && (offset == 0 || w.ID == r.ID) {
			if r.IDSpan = locateID(text, h.TextSpan, w.ID); r.IDSpan.Len() > 0 {
				r.Numbers = append(r.Numbers, Number{w.ID.Number, source.Range(r.IDSpan.End-w.Digits, r.IDSpan.End), true})
			}
			r.Title = title
			return w.ID.Prefix
		}
		if _, rest, ok = strings.Cut(rest, " - "); !ok {
			break
		}
		offset++
	}
	m := bareNumberTitle.FindStringSubmatch(h.Text)
	if m == nil || startsWithDigit(h.Text[len(m[0]):]) && !strings.HasSuffix(m[0], " ") {
		return ""
	}
	// "2024 roadmap" and "3 ways to cache" are titles, not numbers.
	number, _ := readNumber(m[1])
	padded, punctuated, isYear := m[1][0] == '0', strings.TrimSpace(m[0]) != m[1], number >= 1900
	if at := strings.Index(h.TextSpan.In(text), m[1]); at >= 0 && (number == r.ID.Number || padded || punctuated && !isYear) {
		r.IDSpan = source.Range(at, at+len(m[1])).Shift(h.TextSpan.Start)
		r.Numbers, r.Title = append(r.Numbers, Number{number, r.IDSpan, true}), h.Text[len(m[0]):]
	}
	return ""
}

// settlePrefix takes the prefix from the file's name, else its front matter, its title or its path.
func (p *parser) settlePrefix(r *Record, name Name, titlePrefix string) {
	if name.Prefix != "" {
		r.SetPrefix(name.Prefix, name)
		return
	}
	prefix, byFolder := "", folderPrefix(p.path)
	for _, e := range p.doc.Header.Entries {
		value := strings.Trim(e.Value.In(p.doc.Text), `"'`)
		number, digits := readNumber(value)
		if digits == 0 || digits < len(value) {
			continue
		}
		// On an ADR, rfc: names the RFC behind it, which may well have the same number.
		mayBeRFC := prefix == "" && titlePrefix != "ADR" && (byFolder == "RFC" || byFolder == "" && number == r.ID.Number)
		switch key := p.Key(e.Key.In(p.doc.Text)); {
		case key == ADRKey:
			prefix = "ADR"
		case key == Key(FromRFC) && mayBeRFC:
			prefix = "RFC"
		}
	}
	if prefix == "" && titlePrefix != "DECISION" {
		prefix = titlePrefix
	}
	if r.Unprefixed = prefix == ""; r.Unprefixed {
		prefix = PrefixFromPath(p.path)
	}
	r.SetPrefix(prefix, name)
}

// SetPrefix gives a whole-file record, whose file has the name, its prefix and its label.
func (r *Record) SetPrefix(prefix string, name Name) {
	r.ID.Prefix = upperPrefix(prefix)
	if prefix == strings.ToLower(prefix) {
		prefix = r.ID.Prefix
	}
	if r.Label = name.Stem; r.ID.Stem == "" {
		r.Label = prefix + "-" + name.Stem[name.Start:name.End]
	}
}

// PrefixFromPath returns the prefix that the folders of a path suggest for records with bare numbers.
func PrefixFromPath(file string) string { return cmp.Or(folderPrefix(file), "ADR") }

// folderPrefix returns the prefix that the nearest folder is named for, or "".
func folderPrefix(file string) string {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		switch name := strings.ToLower(path.Base(dir)); {
		case strings.Contains(name, "rfc") || name == "text":
			return "RFC"
		case strings.Contains(name, "adr") || strings.Contains(name, "decision"):
			return "ADR"
		}
	}
	return ""
}

// readBody reads the metadata above the first section, the sections that are fields, and
// relations on lines of their own. It returns the keys that the headings spell.
func (p *parser) readBody(r *Record, title *markdown.Heading) (sections []Key) {
	blocks := p.doc.Blocks
	var key Key
	inMetadata := true
	for i, b := range blocks {
		switch {
		case b.Kind == markdown.HeadingBlock && &p.doc.Headings[b.Heading] != title:
			key = p.fieldSection(r, blocks[i:])
			sections, inMetadata = append(sections, key), key == metaKey
		case key == StatusKey || RelationType(key).Inverse() != "" && key != Key(DecidedBy):
		case b.Kind == markdown.Table && inMetadata:
			p.tableFields(r, b)
		case b.Kind != markdown.Paragraph:
			if inMetadata {
				p.badge(r, b.Span)
			}
		case inMetadata:
			if !p.badge(r, b.Span) && !p.lineFields(r, blocks[i:]) && r.Field(DateKey) == nil {
				p.bareDate(r, b.Lines[0], true)
			}
		default:
			for n, line := range b.Lines {
				if n == 0 || isUpper(p.doc.Text[line.Start]) && strings.HasSuffix(b.Lines[n-1].In(p.doc.Text), ")") {
					p.relationLine(r, line)
				}
			}
		}
	}
	if r.Summary.Len() == 0 {
		r.Summary = p.openingProse(blocks)
	}
	return sections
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

var statusBadge = regexp.MustCompile(`(?i)/badge/(?:[a-z_%20]*?)status-((?:[^-/?.]|--)+)-`)

func (p *parser) badge(r *Record, span source.Span) bool {
	for _, link := range p.doc.LinksIn(span) {
		if !link.Image {
			continue
		}
		if m := statusBadge.FindStringSubmatchIndex(link.Target); m != nil {
			value := source.Range(m[2], m[3]).Shift(link.Dest.Start)
			p.addField(r, Field{Key: StatusKey, Syntax: InBadge, Lines: source.Line(p.doc.Text, link.Span.Start), Name: link.TextSpan, Value: value})
			return true
		}
	}
	return false
}

// readNumbers notes the numbers in adr:, rfc: and id: fields.
func (p *parser) readNumbers(r *Record) {
	for _, f := range r.Fields {
		if own := f.Key == IDKey || f.Key == ADRKey && r.Kind() != RFC; !own || r.ID.Stem != "" {
			continue
		}
		if ref, ok := ParseRef(f.Text); ok && ref.Stem == "" && ref.URL == "" {
			digits := f.Text[len(strings.TrimRight(f.Text, "0123456789")):]
			at := f.Value.Start + strings.LastIndex(f.Value.In(p.doc.Text), digits)
			numbersItself := f.Syntax == InHeader && p.Key(f.Name.In(p.doc.Text)) != IDKey
			if at >= f.Value.Start && (f.Syntax == InHeader || ref.ID.Prefix == r.ID.Prefix) {
				r.Numbers = append(r.Numbers, Number{Value: ref.ID.Number, Span: source.Range(at, at+len(digits))})
				r.SelfNumbered = r.SelfNumbered || numbersItself
			}
		}
	}
}

// decisive holds the status words that tasks, posts and specifications seldom have.
var decisive = []string{"accepted", "proposed", "superseded", "superceded"}

func (p *parser) gradeFile(r *Record, sections []Key) Evidence {
	decides, explains := slices.Contains(sections, Key(DecidedBy)), slices.Contains(sections, contextKey)
	hasStatus := r.Status.Meaning != ""
	switch {
	case strings.TrimSpace(p.doc.Text) == "":
		return Empty
	case r.SelfNumbered, !r.Unprefixed && r.Kind() == ADR, decides && (explains || hasStatus),
		hasStatus && (!r.Unprefixed && IsUsualPrefix(r.ID.Prefix) || slices.Contains(decisive, strings.ToLower(r.Status.Word))):
		return Certain
	case hasStatus, decides, explains && r.Field(DateKey) != nil:
		return Likely
	}
	return Bare
}
