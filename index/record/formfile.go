package record

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/index/internal/naming"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/source"
)

// page reads a file as one record. It returns none if neither its name, its place nor its text suggests one.
func (p *parser) page(form Form) []Record {
	var m matched
	if p.pin.Match != nil && p.pin.Path != p.path {
		var ok bool
		if m, ok = p.matchName(); !ok {
			return nil
		}
	}
	name := p.name
	if p.pin.Path == p.path && p.pin.Form != "" || p.pin.Match != nil {
		r := p.wholeFile(form, p.titleHeading(p.doc.Headings))
		if status := p.Status(name.Stem, m.status); m.status.Len() > 0 {
			status.Span = source.Span{}
			r.offer(inPattern, status)
		}
		return []Record{r}
	}
	isNamed := name.End == 0
	isFront := func() bool { return form == WholeFile && naming.IsFrontPage(p.path) }
	if isNamed && isFront() || form == Folder && isNamed && (p.folderHint != naming.Strong || naming.Of(name.Stem) >= naming.Strong) {
		return nil
	}
	inLog := p.folderHint >= naming.Strong || p.folderOf(form.Place(p.path)).filed
	if isNamed && !inLog && !p.namesAnyPart() {
		return nil
	}
	r := p.wholeFile(form, p.titleHeading(p.doc.Headings))
	switch {
	case r.Evidence < Likely && isFront():
		return nil
	case !isNamed:
	case r.Evidence == Empty, r.Evidence < Likely && !inLog, r.Evidence < Certain && (form == Folder && r.Status.Meaning == "" || naming.IsGuide(path.Base(p.path))):
		return nil
	}
	return []Record{r}
}

// openingBlocks is how far into a page its metadata may lie.
const openingBlocks = 12

// namesAnyPart reports whether a heading, or a line near the top, opens with a word such as "Status", "Decision" or "ADR".
// Most pages outside a log have none, and need not be read.
func (p *parser) namesAnyPart() bool {
	opens := func(line source.Span) bool {
		c := cursor{p.doc.Text[:line.End], line.Start}
		c.skipDecoration()
		key, _ := longest(&c, p.keys, nil)
		return key == StatusKey || key == DecisionKey || key == ContextKey || key == ADRKey || key == Key(FromRFC)
	}
	return slices.ContainsFunc(p.doc.Header.Entries, func(e markdown.Entry) bool { return opens(e.Key) }) ||
		slices.ContainsFunc(p.doc.Headings, func(h markdown.Heading) bool { return opens(h.TextSpan) }) ||
		slices.ContainsFunc(p.doc.Blocks[:min(len(p.doc.Blocks), openingBlocks)], func(b markdown.Block) bool {
			return b.Kind == markdown.Table || slices.ContainsFunc(b.Lines, opens)
		})
}

func (p *parser) wholeFile(form Form, title *markdown.Heading) Record {
	doc, name := p.doc, p.name
	r := Record{ID: name.ID, Form: form, Span: source.Range(0, len(doc.Text)), Heading: source.Line(doc.Text, 0)}
	p.begin(&r)
	p.seen.atTop = true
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
	p.readLinks(&r)
	p.walk(&r, doc.Blocks, title)
	p.findDecision(&r, doc.Blocks)
	if title != nil {
		p.readTitleTag(&r, title.TextSpan)
		r.TitleSpan = p.titleIn(&r, title.TextSpan)
	}
	p.readTitleField(&r, title != nil)
	if r.Title == "" {
		r.Title = strings.Join(strings.FieldsFunc(name.Stem[name.End:], func(r rune) bool { return r == '-' || r == '_' }), " ")
	}
	p.readNumbers(&r)
	p.readFolder(&r)
	saysDecision := p.withoutLead(r.Title) != r.Title
	r.Title, r.Evidence = p.withoutLead(r.Title), p.gradeFile(&r, name, saysDecision)
	return r
}

// withoutLead drops a word such as "Decision:" or "ADR:" from the start of a title.
func (p *parser) withoutLead(title string) string {
	if name, value, ok := splitField(title, source.Range(0, len(title))); ok && value.Len() > 0 {
		if key := p.Key(name.In(title)); key == DecisionKey || key == ADRKey || key == Key(FromRFC) {
			return value.In(title)
		}
	}
	return title
}

// titleHeading returns the first heading, unless that is "Meta", "Status" or another section.
func (p *parser) titleHeading(headings []markdown.Heading) *markdown.Heading {
	if len(headings) == 0 {
		return nil
	}
	if _, _, _, numbered := headingID(headings[0].Text); numbered {
		return &headings[0]
	}
	// A header of one line, closed by "---", is a heading to markdown.
	if _, _, isField := p.statusHeading(&headings[0]); isField {
		return p.titleHeading(headings[1:])
	}
	h := &headings[0]
	if key := p.Key(h.Text); key != OtherKey && key != ADRKey && key != Key(FromRFC) && !strings.ContainsAny(h.Text, "0123456789") {
		// The title may stand below the status.
		if key == StatusKey && len(headings) > 1 && headings[1].Level < max(h.Level, 2) && p.Key(headings[1].Text) == OtherKey {
			return &headings[1]
		}
		return nil
	}
	if h.Level > 2 || p.isFirstSection(headings) || p.bannerIn(h).Len() > 0 {
		return nil
	}
	return h
}

// isFirstSection reports whether the front matter has the title, and the first heading is only one of several like it.
func (p *parser) isFirstSection(headings []markdown.Heading) bool {
	h, text := headings[0], p.doc.Text
	if h.Level != 2 || !slices.ContainsFunc(headings[1:], func(next markdown.Heading) bool { return next.Level == 2 }) {
		return false
	}
	for _, e := range p.doc.Header.Entries {
		if title := strings.Trim(e.Value.In(text), `"' `); title != "" && p.Key(e.Key.In(text)) == TitleKey {
			return !strings.Contains(h.Text, title) && !strings.Contains(title, h.Text)
		}
	}
	return false
}

// settlePrefix takes the prefix from the file's name, else its front matter, its title or its path.
func (p *parser) settlePrefix(r *Record, name Name, titlePrefix string) {
	if name.Prefix != "" {
		r.setPrefix(name.Prefix, name)
		return
	}
	prefix, byFolder := "", p.in.prefix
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
	if r.Unprefixed = prefix == "" && p.pin.Kind == ""; prefix == "" {
		prefix = cmp.Or(p.pin.Kind.Prefix(), byFolder, "ADR")
	}
	r.setPrefix(prefix, name)
}

// setPrefix gives a whole-file record, whose file has the name, its prefix and its label.
func (r *Record) setPrefix(prefix string, name Name) {
	r.ID.Prefix = upperPrefix(prefix)
	if prefix == strings.ToLower(prefix) {
		prefix = r.ID.Prefix
	}
	switch {
	case r.ID.Stem != "":
		r.Label = name.Stem
	case name.IsNumber():
		r.Label = prefix + "-" + name.Stem[name.Start:name.End]
	}
}

// Identified returns the record in a file as its siblings show it to be: with their prefix and,
// if byName is set, with no number, since the digits in its name are part of a word.
func (r *Record) Identified(file, prefix string, byName bool) *Record {
	if r.ID.Prefix == prefix && !byName {
		return r
	}
	known, name := *r, NameOf(file)
	if byName {
		name = plainName(name.Stem)
		known.ID, known.IDSpan, known.Numbers, known.SelfNumbered = name.ID, source.At(r.Heading.Start), nil, false
	}
	known.setPrefix(prefix, name)
	return &known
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

// onlyIncludes matches a page in which a site shows another.
var onlyIncludes = lazy.Regexp(`^\s*(?:#.*\s+)?(?:\{%-?\s*include[^%]*%\}|\{\{#include[^}]*\}\}|--8<--.*)\s*$`)

// gradeFile weighs a page. One with no number or date must show more, since any design document has a status.
func (p *parser) gradeFile(r *Record, name Name, saysDecision bool) Evidence {
	seen, hasStatus := p.seen, r.Status.Meaning != ""
	argues := seen.explains && seen.proposes > 0
	switch {
	case strings.TrimSpace(p.doc.Text) == "", len(p.doc.Blocks) <= 2 && r.Status.Text == "" && onlyIncludes().MatchString(p.doc.Text[p.doc.BodyStart:]):
		return Empty
	case r.SelfNumbered, !r.Unprefixed && r.Kind() == ADR && r.Form.Place(p.path) == p.path, seen.decides && (seen.explains || hasStatus), saysDecision && hasStatus:
		return Certain
	case name.End > 0 && (hasStatus && argues || seen.explains && seen.proposes > 1 ||
		hasStatus && (!r.Unprefixed && IsUsualPrefix(r.ID.Prefix) || r.Status.Is(Decisive))):
		return Certain
	case hasStatus, seen.decides, argues, saysDecision, seen.explains && r.Field(DateKey) != nil,
		p.folderHint >= naming.Strong && r.Owner != "" && (seen.explains || r.Date.Found()):
		return Likely
	}
	return Bare
}

// LinksKey is a list in front matter whose items each have a target and a kind of relation.
const LinksKey Key = "links"

// readLinks reads "links: [{target: 2, kind: supersedes}]".
func (p *parser) readLinks(r *Record) {
	text := p.doc.Text
	for _, e := range p.doc.Header.Entries {
		if e.Key.In(text) != string(LinksKey) || !strings.Contains(e.Value.In(text), "target") {
			continue
		}
		y := markdown.ParseYAML(text, e.Lines)
		_, list := markdown.YAMLEntry(y.Root, string(LinksKey))
		if list == nil {
			return
		}
		r.Fields = append(r.Fields, Field{Key: LinksKey, Syntax: InHeader, Lines: e.Lines, Name: e.Key, Value: e.Value})
		for _, item := range list.Content {
			_, target := markdown.YAMLEntry(item, "target")
			_, kind := markdown.YAMLEntry(item, "kind")
			if target == nil || kind == nil {
				continue
			}
			ref, isRef := ParseRef(target.Value)
			span, hasSpan := y.Span(target)
			phrase, hasPhrase := y.Span(kind)
			if relation, known := p.phrases.of[fold(kind.Value)]; known && isRef && hasSpan && hasPhrase {
				ref.Span = span
				r.relate([]Relation{{Type: relation, Target: ref, Phrase: phrase, Host: LinksKey}})
			}
		}
	}
}
