package record

// Form is the unit that a log repeats.
type Form uint8

// The forms of record.
const (
	WholeFile Form = iota
	Section
	Row
)

// A form is all that other code may ask of a Form.
type form struct {
	ownsFile, hasHeading, hasColumns bool
}

var forms = [...]form{
	WholeFile: {ownsFile: true},
	Section:   {hasHeading: true},
	Row:       {hasColumns: true},
}

// OwnsFile reports whether a record has a file to itself. Its path then identifies it, a link to
// the file leads to it, and it is written and moved as a file.
func (f Form) OwnsFile() bool { return forms[f].ownsFile }

// HasHeading reports whether a record is a part of a file under a heading, whose anchor leads to it.
func (f Form) HasHeading() bool { return forms[f].hasHeading }

// HasColumns reports whether a record has room only for the fields that its table names.
func (f Form) HasColumns() bool { return forms[f].hasColumns }
