package doubt

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
)

// A reading is one way to configure a place, with what it would read there.
type reading struct {
	keys    []string // and their values, in turn
	records []*index.Record
}

func (a asker) read(place string, form record.Form, kind record.Kind, match string) reading {
	r := reading{keys: []string{"form", form.String(), "kind", "", "match", match}}
	if kind == record.Question {
		r.keys[3] = string(kind)
	}
	r.records = a.try(describe(place, r.keys...), place)
	return r
}

var units = map[record.Form]string{record.WholeFile: "page", record.Folder: "folder", record.Section: "heading", record.Row: "row", record.Item: "item"}

// offer returns the doubt whose answers are some readings of a place, the likeliest first, and then a refusal.
func (a asker) offer(place string, readings []reading, refusal Answer) *Doubt {
	if len(readings) == 0 {
		return nil
	}
	best := readings[0]
	d := &Doubt{Path: place, Topic: "unread", Question: fmt.Sprintf("Are these %s %s?", best.units(), nounFor(best.records[0].Kind())), Sample: a.sample(best.records)}
	for i, r := range readings {
		title := "Yes: "
		if i > 0 {
			title = fmt.Sprintf("No, but the %s like %s are: ", r.units(), prose.Quote(a.sample(r.records)[0]))
		}
		d.Answers = append(d.Answers, Answer{title + states(r.records), describe(place, r.keys...)})
	}
	d.Answers = append(d.Answers, refusal)
	return d
}

// maxReadings is how many ways to read a file are offered.
const maxReadings = 3

// readings tries each kind of line that a file repeats, and returns those that read more than is read now or another form, the likeliest first.
func (a asker) readings(kind record.Kind) (found []reading) {
	type unit struct {
		form  record.Form
		match string
	}
	doc, err := a.Document(a.file)
	if err != nil {
		return nil
	}
	uses, order := map[unit]int{}, []unit{}
	note := func(form record.Form, match string, n int) {
		if uses[unit{form, match}] == 0 {
			order = append(order, unit{form, match})
		}
		uses[unit{form, match}] += n
	}
	for _, b := range doc.Blocks {
		switch {
		case b.Kind == markdown.HeadingBlock:
			h := doc.Headings[b.Heading]
			note(record.Section, "", 1)
			level := strings.Repeat("#", h.Level) + " "
			if match := record.MatchFor(h.TextSpan.In(doc.Text)); match != "{title}" {
				note(record.Section, match, 1) // writers drift between levels
				note(record.Section, level+match, 1)
			}
			note(record.Section, level+"{title}", 1)
		case b.Kind == markdown.Table:
			note(record.Row, "", len(b.Rows)-1)
			if strings.Contains(strings.ToLower(b.Rows[0].Span.In(doc.Text)), "question") {
				kind = record.Question
			}
			if first := b.Rows[len(b.Rows)-1].Cells; len(first) > 0 && record.MatchFor(first[0].In(doc.Text)) == "{id}" {
				note(record.Row, "{id}", len(b.Rows)-1)
			}
		case b.Kind == markdown.Paragraph && (b.Depth == 1 && b.OpensItem || b.Depth == 0 && record.MatchFor(b.Lines[0].In(doc.Text)) != "{title}"):
			note(record.Item, "", 1)
		}
	}
	now := a.file.Records
	hasRival := len(now) > 0 && hasRivalUnits(a.file)
	for _, u := range order {
		isOtherForm := len(now) > 0 && u.form != now[0].Form
		if uses[u] < 2 || isOtherForm && !hasRival {
			continue
		}
		r := a.read(a.file.Path, u.form, kind, u.match)
		isSame := func(other reading) bool {
			return slices.EqualFunc(r.records, other.records, func(x, y *index.Record) bool { return x.Heading == y.Heading && x.ID == y.ID })
		}
		if len(r.records) > 1 && (isOtherForm || len(r.records) > len(now)) && !slices.ContainsFunc(found, isSame) {
			if found = append(found, r); a.counting {
				break
			}
		}
	}
	slices.SortStableFunc(found, func(x, y reading) int { return y.weight() - x.weight() })
	return found
}

// weight ranks a reading by how much its records show, and then by how many they are. Bare items show nothing, since any prose has lists.
func (r reading) weight() int {
	sum := 0
	for _, rec := range r.records {
		for _, shows := range []bool{!rec.Unprefixed, rec.IDSpan.Len() > 0 && rec.Form != record.Item, rec.Date.Found(), rec.Status.Meaning != ""} {
			if shows {
				sum += 2
			}
		}
		if rec.Form != record.Item {
			sum++
		}
	}
	return sum * sum / len(r.records)
}

func (r reading) units() string { return prose.Count(len(r.records), units[r.records[0].Form]) }
