package review

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis/internal/prose"
	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

// An item is a sign that a record has stopped being true, with its evidence and the command that settles it.
type item struct {
	evidence, settle string // markdown
}

// A use is a reference to a record from another, or from code.
type use struct {
	source.Location
	from *index.Record // nil for code
}

// A survey looks for signs in the references that records and code make.
type survey struct {
	*writer
	s    index.Snapshot
	uses map[*index.Record][]use
	// cites has the records that each record refers to.
	cites map[[2]*index.Record]bool
}

func newSurvey(w *writer) survey {
	v := survey{w, w.snapshot, map[*index.Record][]use{}, map[[2]*index.Record]bool{}}
	for _, f := range v.s.Files() {
		if !f.Source && f.Records == nil {
			continue
		}
		for _, ref := range navigate.ReferencesIn(v.s, f) {
			if from := f.RecordAt(ref.Span.Start); f.Source || from != nil && from != ref.Record {
				v.uses[ref.Record], v.cites[[2]*index.Record{from, ref.Record}] = append(v.uses[ref.Record], use{ref.Location, from}), true
			}
		}
	}
	return v
}

// agenda returns a line for each thing that needs a maintainer's judgement among some records, the surest signs first.
func (v survey) agenda(records []*index.Record) (lines []string) {
	for _, sign := range []func(*index.Record) []item{v.unacceptedSuccessor, v.supersededAnswer, v.unrecordedChange, v.stillReliedOn} {
		for _, r := range records {
			for _, one := range sign(r) {
				subject := name(v.Root, query.Describe(v.s, r), v.lines.Line(r.Location()))
				lines = append(lines, fmt.Sprintf("- %s: %s. To settle it: %s.", subject, one.evidence, one.settle))
			}
		}
	}
	return lines
}

// unacceptedSuccessor finds a record that has given way to one that is only proposed.
func (v survey) unacceptedSuccessor(r *index.Record) []item {
	for _, next := range v.s.Successors(r) {
		if v.s.StateOf(next) == record.Open {
			return []item{{
				fmt.Sprintf("is superseded by %s, which is only %s, so neither is in force", v.link(next), Literal(strings.ToLower(navigate.StatusOrState(v.s, next)))),
				v.command("status", next, "accepted"),
			}}
		}
	}
	return nil
}

// supersededAnswer finds a question that leads its reader to an answer which no longer holds.
func (v survey) supersededAnswer(r *index.Record) []item {
	for _, edge := range v.s.EdgesOfType(r, record.ResolvedBy) {
		if latest := v.s.Latest(edge.To); latest != nil && !v.knows(r, latest) {
			return []item{{fmt.Sprintf("was answered by %s, which %s has superseded", v.link(edge.To), v.link(latest)), v.command("link", latest, "resolves", r)}}
		}
	}
	return nil
}

// unrecordedChange finds a record that another's prose amends or replaces, and that says nothing of it.
func (v survey) unrecordedChange(r *index.Record) (items []item) {
	if !r.MayBind() || v.s.StateOf(r) == record.Ended {
		return nil
	}
	told := map[*index.Record]bool{}
	for _, u := range v.uses[r] {
		if u.from == nil || told[u.from] || !v.binds(u.from) || v.isAfter(r, u.from) {
			continue
		}
		text, err := v.s.Text(u.Path)
		if err != nil {
			continue
		}
		rel, ok := record.ChangeAt(text, u.Span)
		if !ok || v.knows(r, u.from) {
			continue
		}
		told[u.from] = true
		said := navigate.Plain(text[rel.Phrase.Start:min(source.Line(text, u.Span.End).End, u.Span.End+maxQuoted)])
		command := []any{"link", u.from, rel.Type, r}
		if part := navigate.Plain(rel.Part(text)); part != "" && rel.Type == record.Supersedes {
			command = append(command, "--part", part)
		}
		items = append(items, item{fmt.Sprintf("does not say that %s “%s”", v.place(u.Location), Literal(prose.Clip(said, maxQuoted/2))), v.command(command...)})
	}
	return items
}

// nearbyLines is how far from a citation in code that of its successor shows that the writer knew of both.
const nearbyLines = 10

// stillReliedOn finds a record that was superseded, wholly or in part, after a record in force or some code cited it.
func (v survey) stillReliedOn(r *index.Record) []item {
	next, how := v.s.Latest(r), "is superseded by "
	if limits := navigate.Limits(v.s, r); next == nil && len(limits) > 0 && limits[0].Type == record.SupersededBy {
		next, how = limits[0].To, "is superseded in part by "
		if part := navigate.Part(v.s, limits[0]); part != "" {
			how = "is superseded in part (" + Literal(part) + ") by "
		}
	}
	if next == nil || len(v.uses[r]) == 0 || !v.binds(next) {
		return nil
	}
	informed := map[string][]int{} // the lines of code that cite the successor
	for _, u := range v.uses[next] {
		informed[u.Path] = append(informed[u.Path], v.lines.Line(u.Location))
	}
	relying := slices.DeleteFunc(slices.Clone(v.uses[r]), func(u use) bool {
		if u.from == nil {
			own := v.lines.Line(u.Location)
			return slices.ContainsFunc(informed[u.Path], func(line int) bool { return max(line-own, own-line) <= nearbyLines })
		}
		isAware := u.from == next || v.knows(u.from, next) || v.related(u.from, r) || v.isAfter(u.from, next)
		return isAware || !v.binds(u.from) || v.standsAlone(u)
	})
	if len(relying) == 0 {
		return nil
	}
	settle := "hold the code against " + v.command("show", next)
	if i := slices.IndexFunc(relying, func(u use) bool { return u.from != nil }); i >= 0 {
		settle = v.command("link", next, "amends", relying[i].from)
	}
	return []item{{how + v.link(next) + ", but is still relied on by " + v.users(relying), settle}}
}

// standsAlone reports whether a reference is all that its line says, as in a list of further reading.
func (v survey) standsAlone(u use) bool {
	text, err := v.s.Text(u.Path)
	return err == nil && len(record.Words(text[source.LineStart(text, u.Span.Start):u.Span.Start]+text[u.Span.End:source.Line(text, u.Span.End).End])) == 0
}

// citers links to the decisions in force that refer to a record, or is "".
func (v survey) citers(r *index.Record) string {
	return v.users(slices.DeleteFunc(slices.Clone(v.uses[r]), func(u use) bool { return u.from == nil || !v.binds(u.from) }))
}

func (v survey) binds(r *index.Record) bool { return r.Binds() && v.s.StateOf(r) == record.InForce }

func (v survey) related(a, b *index.Record) bool {
	return slices.ContainsFunc(v.s.Edges(a), func(e index.Edge) bool { return e.To == b })
}

// knows reports whether a reader of one record is led to another.
func (v survey) knows(r, other *index.Record) bool {
	return v.cites[[2]*index.Record{r, other}] || v.related(r, other)
}

// isAfter reports whether a record is known to be later than another: by its date or, in one series, by its number.
func (v survey) isAfter(r, other *index.Record) bool {
	if a, b := navigate.Date(v.s, r), navigate.Date(v.s, other); a != "" && b != "" && a != b {
		return a > b
	}
	return r.Series == other.Series && r.ID.Number > other.ID.Number
}

func (v survey) link(r *index.Record) string {
	return v.Root.link(Literal(r.Label), r.File.Path, v.lines.Line(r.Location()))
}

// users links to the first use in each record, and then in each file of code.
func (v survey) users(uses []use) string {
	var records, code []string
	seen := map[use]bool{}
	for _, u := range uses {
		holder := use{source.Location{Path: u.Path}, u.from}
		switch {
		case seen[holder]:
		case u.from == nil:
			code = append(code, v.place(u.Location))
		default:
			records = append(records, v.place(u.Location))
		}
		seen[holder] = true
	}
	return some(append(records, code...), 8)
}

// command returns a command line, in which each record has a name that means it alone.
func (v survey) command(words ...any) string {
	line := []string{"declog"}
	for _, word := range words {
		if r, ok := word.(*index.Record); ok {
			if word = r.Label; len(navigate.Called(v.s, r.Label)) != 1 {
				word = navigate.Address(v.s, r)
			}
		}
		text := fmt.Sprint(word)
		if strings.ContainsAny(text, " '\"$&()#;*?<>|`\\") {
			text = "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
		}
		line = append(line, text)
	}
	return Code(strings.Join(line, " "))
}
