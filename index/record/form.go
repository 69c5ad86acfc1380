package record

import (
	"path"
	"strings"
	"unicode"

	"declog/index/internal/naming"
	"declog/index/source"
)

// Form is the unit that a log repeats. Its methods say how such records are identified, linked to, written and moved.
type Form uint8

// The forms of record.
const (
	WholeFile Form = iota
	Section
	Row
	Folder // a folder with one main page, which holds the record's text
	Item   // a list item or a line, with what follows it
)

// FormNames lists the forms as configuration spells them.
var FormNames = []string{WholeFile: "file", Section: "section", Row: "row", Folder: "folder", Item: "item"}

func (f Form) String() string { return FormNames[f] }

// read returns the records of a document, taking for granted that they have a form.
func (p *parser) read(form Form) []Record {
	switch form {
	case Section:
		return p.anySections()
	case Row:
		return p.anyRows()
	case Item:
		return p.items()
	}
	return p.page(form)
}

// OwnsFile reports whether a record has a file to itself. Its path then identifies it, a link to
// the file leads to it, and it is written as a new file.
func (f Form) OwnsFile() bool { return f == WholeFile || f == Folder }

// HasHeading reports whether a record is a part of a file under a heading, whose anchor leads to it.
func (f Form) HasHeading() bool { return f == Section }

// HasAddress reports whether a link can lead to a record. One that has none is named by its id.
func (f Form) HasAddress() bool { return f.OwnsFile() || f.HasHeading() }

// HasColumns reports whether a record has room only for the fields that its table names.
func (f Form) HasColumns() bool { return f == Row }

// Place returns the file or folder that bears the name of the record in a file, and that moves when it is renamed.
func (f Form) Place(file string) string {
	if f == Folder {
		return path.Dir(file)
	}
	return file
}

// FileAt is the inverse of Place: it returns the file of a record at a place, given the file of a sibling.
func (f Form) FileAt(place, sibling string) string {
	own := f.Place(sibling)
	return place + strings.Replace(strings.TrimPrefix(sibling, own), path.Base(own), path.Base(place), 1)
}

// PlaceOf returns the path whose name would identify a record in a file, whatever its form.
func PlaceOf(file string) string {
	base, folder := path.Base(file), path.Base(source.Dir(file))
	numbered := strings.ContainsFunc(base, unicode.IsDigit)
	if !numbered && naming.SpeaksForFolder(base) || numbered && strings.HasPrefix(base, folder) && Stem(naming.Untranslated(base)) == folder {
		return Folder.Place(file)
	}
	return file
}
