package record

import (
	"path"
	"strings"
	"unicode"

	"declog/index/internal/naming"
	"declog/index/source"
)

// Form is the unit that a log repeats.
type Form uint8

// The forms of record.
const (
	WholeFile Form = iota
	Section
	Row
	Folder // a folder with one main page, which holds the record's text
	Item   // a list item or a line, with what follows it
)

// A form says how its records are read, identified, linked to, written and moved. Other code asks
// through the methods of Form, and names no form itself.
type form struct {
	name string
	// read returns the records of a document, taking for granted that they have this form.
	read func(*parser) []Record
	// place returns the path whose name identifies the record in a file. It is nil if the file's name does not.
	place                  func(file string) string
	hasHeading, hasColumns bool
}

var forms [Item + 1]form

func init() { // a literal would be a cycle, since the readers ask forms what they can do
	forms = [...]form{
		WholeFile: {name: "file", read: func(p *parser) []Record { return p.page(WholeFile) }, place: path.Clean},
		Folder:    {name: "folder", read: func(p *parser) []Record { return p.page(Folder) }, place: path.Dir},
		Section:   {name: "section", read: (*parser).anySections, hasHeading: true},
		Row:       {name: "row", read: (*parser).anyRows, hasColumns: true},
		Item:      {name: "item", read: (*parser).items},
	}
}

// FormNames lists the forms as configuration spells them.
func FormNames() (names []string) {
	for _, f := range forms {
		names = append(names, f.name)
	}
	return names
}

func (f Form) String() string { return forms[f].name }

// OwnsFile reports whether a record has a file to itself. Its path then identifies it, a link to
// the file leads to it, and it is written as a new file.
func (f Form) OwnsFile() bool { return forms[f].place != nil }

// HasHeading reports whether a record is a part of a file under a heading, whose anchor leads to it.
func (f Form) HasHeading() bool { return forms[f].hasHeading }

// HasAddress reports whether a link can lead to a record. One that has none is named by its id.
func (f Form) HasAddress() bool { return f.OwnsFile() || f.HasHeading() }

// HasColumns reports whether a record has room only for the fields that its table names.
func (f Form) HasColumns() bool { return forms[f].hasColumns }

// Place returns the file or folder that bears the name of the record in a file, and that moves when it is renamed.
func (f Form) Place(file string) string {
	if !f.OwnsFile() {
		return file
	}
	return forms[f].place(file)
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
