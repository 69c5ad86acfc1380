package query

import (
	"slices"
	"strings"

	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/record"
)

// A Shape is what the records of one series have in common, which a new one is given.
type Shape struct {
	Prefix, Folder string
	Form, Identity string
	Name, Title    string // patterns, such as "{number:4}-{slug}"
	Fields         []string
	Sections       []string
	Date           string // its layout, such as "YYYY-MM-DD"
	Language       string
	NewestFirst    bool
	Template       string
}

var dateLetters = strings.NewReplacer("2006", "YYYY", "January", "Month", "Jan", "Mon", "01", "MM", "02", "DD", "06", "YY", "1", "M", "2", "D")

func shapeOf(s index.Snapshot, series *index.Series) Shape {
	sh := shape.Of(s, series)
	layout := sh.Layout()
	out := Shape{
		Prefix: series.Prefix, Folder: series.Dir, Form: sh.Form.String(), Name: string(layout.Name), Title: string(layout.Title()),
		Fields: []string{}, Sections: []string{}, Date: dateLetters.Replace(sh.DateLayout()), Language: sh.Language.String(), Template: layout.Template,
	}
	if len(sh.Recent) > 0 {
		out.Identity, out.NewestFirst = identityOf(sh.Recent[0]), shape.NewestFirst(sh.Recent[0].File.Parsed())
	}
	for _, part := range layout.Parts {
		switch name := part.Name.In(part.File); {
		case part.Optional || name == "":
		case part.Syntax == record.InSection:
			out.Sections = append(out.Sections, name)
		default:
			out.Fields = append(out.Fields, name)
		}
	}
	return out
}

// String says what a new record would look like, in a line or two.
func (sh Shape) String() string {
	var says []string
	add := func(label, value string) {
		if value != "" {
			says = append(says, label+value)
		}
	}
	add("named ", sh.Name)
	add("titled ", strings.Join(strings.Fields(sh.Title), " "))
	add("dates as ", sh.Date)
	add("from the template ", sh.Template)
	if sh.NewestFirst {
		add("", "newest first")
	}
	if sh.Language != record.English.String() {
		add("in ", sh.Language)
	}
	lines := sh.Prefix + ": " + strings.Join(says, ", ")
	if parts := slices.Concat(sh.Fields, sh.Sections); len(parts) > 0 {
		lines += "\n  with " + strings.Join(parts, ", ")
	}
	return lines
}
