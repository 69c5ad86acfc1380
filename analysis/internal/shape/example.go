package shape

import (
	"slices"
	"strings"

	"declog/index"
	"declog/index/record"
)

// An Example is a field as some file writes it.
type Example struct {
	record.Field
	File string // the text that its spans refer to
}

// Field returns the newest field, in a record of a form, that passes a test of how it is written.
func (sh *Shape) Field(form record.Form, fits func(record.Field) bool) (Example, bool) {
	for _, r := range sh.writers {
		if i := slices.IndexFunc(r.Fields, fits); i >= 0 && isLike(r.Form, form) {
			return Example{r.Fields[i], sh.text(r)}, sh.text(r) != ""
		}
	}
	return Example{}, false
}

// text returns that of an example's file, or "" if it cannot be read. Many fixes ask for the same few.
func (sh *Shape) text(r *index.Record) string {
	type key struct{ *index.File }
	return index.Memo(sh.s, key{r.File}, func() string {
		text, _ := sh.s.Text(r.File.Path)
		return text
	})
}

var phraseMarks = strings.NewReplacer("*", "", "_", "", "[", "", "`", "")

// Phrase returns the words that open a relation, up to its first target, such as "Superseded by ".
func (sh *Shape) Phrase(e index.Edge) string {
	text, first := sh.text(e.From), e.Target.Span.Start
	for _, rel := range e.From.Relations {
		if rel.Phrase == e.Phrase {
			first = min(first, rel.Target.Span.Start)
		}
	}
	if text == "" {
		return sh.Language.Phrase(e.Type) + " "
	}
	return strings.Join(strings.Fields(phraseMarks.Replace(text[e.Phrase.Start:first])), " ") + " "
}

// Edge is Field for a relation.
func (sh *Shape) Edge(fits func(index.Edge) bool) (index.Edge, bool) {
	if i := slices.IndexFunc(sh.edges, fits); i >= 0 {
		return sh.edges[i], true
	}
	return index.Edge{}, false
}

// Places is a set of the places in a record that can state a relation.
type Places uint8

// The places of a relation.
const (
	InLinks  Places = 1 << iota // links: [{target: 2, kind: supersedes}]
	InHeader                    // supersedes: 2
	InBody                      // a field or a line of its own
	InStatus                    // the status, or a line of its section
)

// PlaceOf returns the place of a relation that a record states. One in its title has none.
func PlaceOf(r *record.Record, rel record.Relation) Places {
	switch host := r.HostOf(rel); {
	case rel.Host == record.TitleKey:
		return 0
	case rel.Host == record.LinksKey:
		return InLinks
	case rel.Host == record.StatusKey:
		return InStatus
	case host != nil && host.Syntax == record.InHeader:
		return InHeader
	}
	return InBody
}

// countPlaces notes where a record states each type of relation, other than in part.
func (sh *Shape) countPlaces(r *index.Record) {
	own := map[record.RelationType]Places{}
	for _, rel := range r.Relations {
		if !rel.Partial && len(sh.places[rel.Type]) < recentRecords {
			own[rel.Type] |= PlaceOf(r.Record, rel)
		}
	}
	for t, places := range own {
		if places != 0 {
			sh.places[t] = append(sh.places[t], places)
		}
	}
}

// Places returns where the newest records with a type of relation mostly state it, which may be nowhere yet.
func (sh *Shape) Places(t record.RelationType) Places {
	usual, _ := commonest(sh.places[t])
	return usual
}

// OpensStatus reports whether a relation's phrase begins with the status word, as "Superseded by" does.
func OpensStatus(e index.Edge) bool {
	status := e.From.Status
	return e.Host == record.StatusKey && status.Meaning == e.Type.Ending() && status.Span.Start == e.Phrase.Start
}
