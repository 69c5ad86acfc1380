package record

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/index/internal/naming"
)

// records finds the unit that a document repeats, or is one of, and reads it.
func (p *parser) records() []Record {
	p.fileHint, p.folderHint = naming.Of(path.Base(p.path)), p.in.hint
	switch {
	case p.pin.NoRecords:
		return nil
	case p.pin.Path == p.path:
		p.fileHint = naming.Exact
	case p.pin.Path != "":
		p.folderHint = naming.Exact
	}
	if i := slices.Index(FormNames, p.pin.Form); i >= 0 {
		return p.readAs(Form(i))
	}
	for form := range Form(len(FormNames)) {
		if p.pin.Match == nil || form.OwnsFile() && p.pin.Path == p.path {
			continue
		}
		if records := p.readAs(form); len(records) > 0 || form == Item {
			return records
		}
	}
	if p.kind == Question && (p.pin.Path == "" || p.pin.Path == p.path) {
		return p.register()
	}
	// A log's front page may be the whole of it.
	if naming.SpeaksForFolder(path.Base(p.path)) && p.folderHint == naming.Exact {
		p.fileHint = max(p.fileHint, naming.Strong)
	}
	parts := p.sections()
	if rows := p.rows(parts, p.rowWithID); len(rows) > 0 {
		parts = append(parts, rows...)
		slices.SortFunc(parts, func(a, b Record) int { return a.Span.Start - b.Span.Start })
	}
	numbered := p.name.IsNumber() && !isMereWord(p.name)
	if len(parts) > 0 && !numbered && parts[0].Evidence == Certain && IsUsualPrefix(parts[0].ID.Prefix) {
		return parts
	}
	whole := p.page(p.fileForm())
	if numbered && whole != nil {
		if i := slices.IndexFunc(parts, func(r Record) bool { return r.Form.HasHeading() }); i < 0 || p.name.IsSureNumber() && len(parts) == 1 && !IsUsualPrefix(parts[0].ID.Prefix) ||
			isOneRecord(&whole[0], &parts[i]) {
			return whole
		}
		return parts
	}
	if max(p.fileHint, p.folderHint) >= naming.Strong && !p.isIndex() {
		parts = p.bestUnnumberedSplit(parts)
	}
	if len(parts) == 0 || whole != nil && p.areSubsections(&whole[0], parts) {
		return whole
	}
	return parts
}

// readAs reads a file of a log whose form configuration gives, which leaves no doubt to weigh.
func (p *parser) readAs(form Form) []Record {
	isNamed := p.pin.Path == p.path
	if form.OwnsFile() && form != p.fileForm() && !isNamed || !form.OwnsFile() && !isNamed && naming.IsFrontPage(p.path) {
		return nil
	}
	records := p.read(form)
	for i := range records {
		if r := &records[i]; r.Evidence > Empty {
			r.Evidence = Certain
		}
	}
	return records
}

// register reads a file of questions, whose ids may have any prefix. Some of its rows may be spelled out below.
func (p *parser) register() []Record {
	found := slices.MaxFunc([][]Record{p.sections(), p.rows(nil, p.rowWithID), slices.DeleteFunc(p.items(), func(r Record) bool { return r.Unprefixed })},
		func(a, b []Record) int { return len(a) - len(b) })
	if len(found) == 0 && p.pin.Path != "" {
		return p.plainSections()
	}
	return found
}

func (p *parser) fileForm() Form {
	if PlaceOf(p.path) != p.path {
		return Folder
	}
	return WholeFile
}

// isIndex reports whether a page is named as an index, or is a folder's front page that links to numbered records more often than it has headings, which then only group them.
func (p *parser) isIndex() bool {
	if words := Words(strings.ToLower(Stem(path.Base(p.path)))); len(words) > 1 && words[len(words)-1] == "index" {
		return true
	}
	if !naming.SpeaksForFolder(path.Base(p.path)) {
		return false
	}
	links := 0
	for i := range p.doc.Links {
		if l := &p.doc.Links[i]; l.Local() && NameOf(l.File).IsSureNumber() {
			links++
		}
	}
	return links > len(p.doc.Headings)
}

// isMereWord reports whether a name's prefix is an ordinary word, as in "sprint-12.md".
func isMereWord(name Name) bool {
	return name.Prefix != name.ID.Prefix && !IsUsualPrefix(name.ID.Prefix)
}

// isOneRecord reports whether a numbered file is one record with parts such as "### D-1",
// rather than a file of records such as "2026-q1.md".
func isOneRecord(whole, first *Record) bool {
	status := whole.Field(StatusKey)
	namedAsOtherKind := !whole.Unprefixed && whole.Kind() != Decision && whole.ID.Prefix != first.ID.Prefix
	titledWithSameNumber := whole.IDSpan.Len() > 0 && whole.Heading.Start <= first.Heading.Start && whole.ID.Number == first.ID.Number
	hasOwnStatus := status != nil && !first.Span.Covers(status.Value)
	surer := whole.Evidence == Certain && first.Evidence < Certain
	return namedAsOtherKind || titledWithSameNumber || hasOwnStatus || surer
}

// bestUnnumberedSplit returns the sections or rows without ids, unless those with ids make a better log.
func (p *parser) bestUnnumberedSplit(withID []Record) []Record {
	if slices.ContainsFunc(withID, func(r Record) bool { return IsUsualPrefix(r.ID.Prefix) && KindOf(r.ID.Prefix) != Question }) {
		return withID
	}
	// Only a file that is named as a log can be one of bare headings. In any other, each must have its own fields.
	needed := Bare
	if p.fileHint < naming.Exact {
		needed = Likely
	}
	weigh := func(records []Record) (weight int) {
		if count(records, needed) < len(records)/2+1 || needed > Bare && len(records) < 2 {
			return 0
		}
		return count(records, Bare) + 2*count(records, Likely)
	}
	sections, rows := p.plainSections(), p.rows(nil, p.plainRow)
	// Lines that each open with a date or an id may be the records, and the headings only their parts or groups.
	if others := 2 * max(len(sections), len(withID), len(rows), 1); p.fileHint == naming.Exact && p.markedLines() > others {
		if items := p.items(); count(items, Likely) > others {
			return items
		}
	}
	// Under headings of their own, records may repeat "## Decision" too.
	if p.fileHint == naming.Exact && len(withID) == 0 && !p.titlesDecisions() {
		if entries := p.entries(); 2*len(entries) > len(sections) {
			return entries
		}
	}
	return slices.MaxFunc([][]Record{withID, sections, rows}, func(a, b []Record) int { return cmp.Compare(weigh(a), weigh(b)) })
}

func count(records []Record, least Evidence) (n int) {
	for i := range records {
		if records[i].Evidence >= least {
			n++
		}
	}
	return n
}

// areSubsections reports whether sections or rows are parts of a page that is one record, as "### D1." under its Decision is.
func (p *parser) areSubsections(whole *Record, parts []Record) bool {
	var decides, explains bool
	for _, h := range p.doc.Headings {
		if key := p.Key(h.Text); !insideAny(parts, h.Span.Start) {
			decides, explains = decides || key == DecisionKey, explains || key == ContextKey
		}
	}
	status := whole.Field(StatusKey)
	hasStatus := status != nil && whole.Status.Meaning != "" && !insideAny(parts, status.Value.Start)
	switch {
	case p.fileHint == naming.Exact:
		return false
	case decides && (explains || hasStatus):
		return true
	}
	// In a log's folder, a page is one record unless its parts are plainly several.
	plainly := !parts[0].Unprefixed && IsUsualPrefix(parts[0].ID.Prefix) && parts[0].Evidence >= Likely || 2*count(parts, Certain) > len(parts)
	return p.folderHint >= naming.Strong && (hasStatus && 2*count(parts, Certain) <= len(parts) || !plainly && p.fileHint < naming.Strong && !p.name.IsDate() && count(parts, Likely) < 3)
}
