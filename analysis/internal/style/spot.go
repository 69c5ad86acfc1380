package style

import (
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// AddField adds a field in the syntax of the record's other fields, or else of its peers'.
func AddField(d *edit.Draft, r *index.Record, key record.Key, value string) {
	s := findSpot(d, r, key, 0)
	if key == record.OwnerKey && !s.inHeader {
		value = inField(value)
	}
	s.write(value)
}

// A spot is where a record would take a field that it lacks.
type spot struct {
	d        *edit.Draft
	r        *index.Record
	key      record.Key
	inHeader bool
	example  shape.Example // of that field among its peers, or else of any in that part of a record; it may be zero
	beside   *record.Field // the one that it follows, if any
}

// findSpot looks in the header or the body, if a place is given.
func findSpot(d *edit.Draft, r *index.Record, key record.Key, place shape.Places) spot {
	if r.Form.HasColumns() {
		d.Fail("%s is a row of a table with no %s column; add the column to %s first", r.Label, key, r.File.Path)
	}
	sh, now := shape.Of(d.Snapshot, r.Series), d.InFull(r)
	find := func(fits func(record.Field) bool) (shape.Example, bool) {
		return sh.Field(r.Form, func(f record.Field) bool {
			inPlace := place == 0 || (f.Syntax == record.InHeader) == (place == shape.InHeader)
			return f.Name.Len() > 0 && f.Syntax <= record.InSection && f.Syntax != record.InCell && inPlace && fits(f)
		})
	}
	header, body := neighbour(now.Record, true), neighbour(now.Record, false)
	example, known := find(func(f record.Field) bool {
		return f.Key == key && (f.Syntax != record.InSection || body == nil || isUsualSection(sh, key))
	})
	if !known {
		example, _ = find(func(f record.Field) bool { return f.Syntax <= record.InLine })
	}
	s := spot{d: d, r: r, key: key, example: example}
	switch {
	case place != 0:
		s.inHeader = place == shape.InHeader
	case known && example.Syntax == record.InSection:
		return s
	case isMetadata(header) != isMetadata(body): // front matter that only places the page in a site is no home for it
		s.inHeader = isMetadata(header)
	default:
		s.inHeader = example.File != "" && example.Syntax == record.InHeader || example.File == "" && header != nil
	}
	if s.beside = body; s.inHeader {
		s.beside = header
	}
	if (example.Syntax == record.InHeader) != s.inHeader {
		s.example = shape.Example{}
	}
	if i := slices.IndexFunc(sh.Layout().Parts, func(part shape.Part) bool { return part.Syntax == record.InLine }); s.example.File == "" && !s.inHeader && i >= 0 {
		s.example = sh.Layout().Parts[i].Example
	}
	// A line such as "Still active:" is prose that happens to have a colon.
	if s.beside != nil && s.beside.Key == record.OtherKey && !r.Form.OwnsFile() && s.example.File != "" && !isUsual(sh, s.beside.Name.In(now.Doc.Text)) {
		s.beside = nil
	}
	if i := slices.IndexFunc(now.Parts, func(part record.Part) bool {
		return part.Syntax == record.InLine && (part.Leads || part.Key != record.OtherKey)
	}); s.example.File == "" && !s.inHeader && i >= 0 {
		s.example = shape.Example{Field: now.Parts[i].Field, File: now.Doc.Text}
	}
	return s
}

func isUsual(sh *shape.Shape, name string) bool {
	return slices.ContainsFunc(sh.Layout().Parts, func(part shape.Part) bool { return strings.EqualFold(part.Name.In(part.File), name) })
}

// isUsualSection reports whether a section that is a field is more than one record's prose.
func isUsualSection(sh *shape.Shape, key record.Key) bool {
	return slices.Contains(sh.Usual, key) || slices.ContainsFunc(sh.Layout().Parts, func(part shape.Part) bool { return part.Key == key && part.Syntax == record.InSection })
}

func isMetadata(f *record.Field) bool {
	return f != nil && f.Key != record.TitleKey && f.Key.IsField()
}

// neighbour returns the field, in a record's header or its body, that a new one goes beside: the last of its opening metadata.
func neighbour(r *record.Record, inHeader bool) (found *record.Field) {
	for i := range r.Parts {
		part := &r.Parts[i]
		inBody := (part.Syntax == record.InLine || part.Syntax == record.InTable) && part.Lines.Start != r.Heading.Start
		f := part.Field
		if f.Key == record.DecisionKey && r.Kind() != record.RFC {
			f.Key = record.ContextKey // it is prose, and no relation
		}
		if inHeader && part.Syntax != record.InHeader || !inHeader && (!inBody || !part.Leads && !isMetadata(&f)) {
			continue
		}
		leads := f.Key == record.DateKey || f.Key == record.DomainKey || f.Key == record.StatusKey
		if found == nil || !isMetadata(found) && (isMetadata(&f) || r.Form.OwnsFile() && found.Key != record.TitleKey) || leads && f.Syntax == found.Syntax {
			found = &f
		}
	}
	return found
}

// name spells the field as the log's records do, or else like its neighbour.
func (s spot) name() string {
	like := s.example.Name.In(s.example.File)
	if s.example.Key == s.key {
		return like
	}
	if s.beside != nil {
		like = s.beside.Name.In(s.d.InFull(s.r).Doc.Text)
	}
	return fieldName(s.key, like, s.inHeader, shape.LanguageOf(s.d.Snapshot, s.r))
}

func (s spot) write(value string) {
	now, like, name := s.d.InFull(s.r), s.example, s.name()
	doc := now.Doc
	if s.inHeader {
		entry := name + ": " + yamlLike("", s.key, value)
		if like.Key == s.key {
			entry = name + ":" + headerValue(like.File, like.Field, value)
		}
		switch {
		case s.beside != nil:
			now.Insert(source.Line(doc.Text, s.beside.Lines.End).End, "\n"+entry)
		case doc.Header.Span.Len() > 0:
			now.Insert(doc.Header.Body.End, entry+"\n")
		default:
			now.Insert(source.Start(doc.Text), "---\n"+entry+"\n---\n\n")
		}
		return
	}
	switch {
	case s.beside != nil:
		now.Edit(besideField(doc.Text, now.Record, *s.beside, name, value))
	case like.Syntax == record.InSection:
		section := strings.TrimSpace(source.Line(like.File, like.Name.Start).In(like.File))
		if !strings.HasPrefix(section, "#") {
			section = "## " + name
		}
		if i := slices.IndexFunc(now.Parts, func(part record.Part) bool { return part.Level > 0 }); i >= 0 {
			now.Insert(now.Parts[i].Lines.Start, section+"\n\n"+value+"\n\n")
		} else {
			now.Insert(now.Span.Trim(doc.Text).End, "\n\n"+section+"\n\n"+value)
		}
	case like.Syntax == record.InLine && like.File[like.Lines.Start] != '#':
		now.Edit(underTitle(doc, now.Record, lineLike(like.File, like.Field, name, value)))
	default:
		now.Edit(underTitle(doc, now.Record, "- **"+name+":** "+value))
	}
}
