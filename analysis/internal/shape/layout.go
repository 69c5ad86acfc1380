package shape

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A Layout is what a new record is made of.
type Layout struct {
	Name     Pattern // of its file or folder, without an extension
	Joint    string  // between the words of its {slug}
	Capitals bool    // those words have them
	Parts    []Part
	Template string // its path, if the log has one
	Samples  int    // how many records were read
}

// A Part is a field, a section or the title of a new record. The title has the syntax InTitle, and a
// block that is copied whole has InProse.
type Part struct {
	Example
	Level int // of a section's heading
	Uses  int // by the recent records
	// Pattern is its value in a new record, or "" to leave it blank.
	Pattern Pattern
	// Prompt is what the template has below it.
	Prompt Pattern
	// Optional is set when it is written only if the new record has a value for it.
	Optional bool

	sample *Sample
}

// Gap returns the line ends that stand above the part.
func (p Part) Gap() string { return blankAbove(p.File, source.LineStart(p.File, p.Lines.Start)) }

// GapBelow returns those between a section's heading and its value.
func (p Part) GapBelow() string {
	if p.Value.Len() == 0 {
		return "\n\n"
	}
	return blankAbove(p.File, source.LineStart(p.File, p.Value.Start))
}

// Beside returns the end of the field before this one on its line, if there is one.
func (p Part) Beside() (end int, ok bool) {
	for _, other := range p.sample.Parts {
		if other.Name.Start < p.Name.Start && other.Lines.Start == p.Lines.Start {
			end, ok = other.Value.End, true
		}
	}
	return end, ok
}

// Doc returns the document that the part is from.
func (p Part) Doc() *markdown.Document { return p.sample.Doc }

// A partID is what two records' parts must share to be the same.
type partID struct {
	inHeader, isSection bool
	name                string
}

func (p Part) id() partID {
	name := strings.Join(record.Words(strings.ToLower(p.Name.In(p.File))), " ")
	switch {
	case p.Syntax == record.InProse && p.Key == record.OtherKey:
		name = string(p.Pattern)
	case name == "" || p.Key == record.StatusKey:
		name = "=" + string(p.Key)
	}
	return partID{p.Syntax == record.InHeader, p.Syntax == record.InSection, name}
}

// Title returns the pattern of the line that gives the title, or else of its field.
func (l *Layout) Title() (found Pattern) {
	for _, part := range l.Parts {
		if part.Key == record.TitleKey && (found == "" || part.Syntax == record.InTitle) {
			found = part.Pattern
		}
	}
	return found
}

func (sh *Shape) learnLayout() *Layout {
	samples := sh.read(sh.Recent)
	l := &Layout{Samples: len(samples)}
	if sh.Form.OwnsFile() {
		l.learnName(sh)
	}
	uses := map[partID][]Part{}
	var lists [][]Part
	for _, s := range samples {
		var own []Part
		for _, part := range s.parts() {
			if users := uses[part.id()]; len(users) == 0 || users[len(users)-1].sample != s {
				uses[part.id()], own = append(users, part), append(own, part)
			}
		}
		lists = append(lists, own)
	}
	for _, own := range lists {
		l.merge(own, func(part Part) (Part, bool) { return sh.shared(uses[part.id()], len(samples)) })
	}
	if template := sh.template(); template != nil {
		l.follow(template, samples, uses)
	}
	return l
}

// merge adds the parts of a list that are new and wanted, each after the one that it follows there.
func (l *Layout) merge(list []Part, wanted func(Part) (Part, bool)) {
	at := 0
	for _, part := range list {
		if i := slices.IndexFunc(l.Parts, func(known Part) bool { return known.id() == part.id() }); i >= 0 {
			at = i + 1
		} else if part, ok := wanted(part); ok {
			l.Parts, at = slices.Insert(l.Parts, at, part), at+1
		}
	}
	// Whatever their samples' order, front matter comes first.
	slices.SortStableFunc(l.Parts, func(a, b Part) int { return cmp.Compare(min(a.Syntax, record.InLine), min(b.Syntax, record.InLine)) })
}

// shared returns a part as a new record should have it, given each recent record's, and whether it should.
func (sh *Shape) shared(all []Part, samples int) (Part, bool) {
	part := all[0]
	part.Uses = len(all)
	var patterns []Pattern
	var levels []int
	for _, other := range all {
		patterns, levels = append(patterns, other.Pattern), append(levels, other.Level)
	}
	if level, _ := commonest(levels); level != part.Level {
		part = all[slices.Index(levels, level)]
		part.Uses = len(all)
	}
	pattern, agree := commonest(patterns)
	usual, agreed := 2*len(all) > samples, 2*agree > len(all)
	vacant := slices.IndexFunc(all, func(other Part) bool { return record.IsVacant(other.Value.In(other.File)) })
	switch part.Pattern = ""; {
	case part.Key == record.TitleKey:
		part.Pattern = pattern
	case isOwn(part.Key):
		// A status may be there only because the newest records have ended.
		usual = usual && (part.Key != record.StatusKey || sh.Form.OwnsFile() || slices.Contains(sh.Usual, part.Key) || !slices.ContainsFunc(all, hasEnded))
		if pattern == "{date}" && agreed {
			part.Pattern = pattern
		}
	case part.Key.IsRelation() && (part.Key != record.DecisionKey || sh.Series.Kind() == record.RFC && part.Syntax == record.InHeader) && !pattern.Has("number"):
		if part.Optional = vacant < 0; !part.Optional {
			part.Example, part.sample, part.Pattern = all[vacant].Example, all[vacant].sample, all[vacant].Pattern
		}
	case part.Key.IsClaim():
		usual = len(all) == samples && samples > 3
	case part.Syntax == record.InSection:
		if agree > 1 && 2*agree > samples {
			part.Pattern = pattern
		}
		usual = usual && (samples > 1 || part.Level <= 2 || !sh.Form.OwnsFile()) // a lone record's subsections are its own
	case part.Syntax == record.InProse:
		part.Pattern, usual = pattern, usual && samples > 1
	case agreed && !pattern.IsFixed() && pattern.isOnlyFacts(part.Syntax == record.InHeader, agree):
		part.Pattern = pattern
	case part.Syntax != record.InHeader:
	case strings.EqualFold(part.Name.In(part.File), "sidebar_label") && agree == 1:
		part.Pattern = "{title}"
	case orderKey().MatchString(part.Name.In(part.File)) && (agree < len(all) || samples == 1):
		if n, err := strconv.Atoi(string(all[0].Pattern)); err == nil {
			number, _ := all[0].sample.number()
			part.Pattern = Pattern(fmt.Sprintf("{number%+d}", n-number))
		}
	case part.Key == record.OtherKey && pattern.IsFixed() && (agree == len(all) && agree > 1 || pattern == "true" || pattern == "false"): // a setting, such as a site's layout
		part.Pattern = pattern
	default:
		usual = usual && !pageKey().MatchString(part.Name.In(part.File))
	}
	return part, usual
}

func hasEnded(part Part) bool {
	return part.sample.State() == record.Ended && part.sample.Kind() != record.Question
}

var (
	// orderKey matches the keys that place a page in a site's menu.
	orderKey = lazy.Regexp(`(?i)^(?:nav_?order|order|weight|sidebar_position|position)$`)
	// pageKey matches the keys that give a page its address, or hide it. No site takes them blank.
	pageKey = lazy.Regexp(`(?i)^(?:slug|permalink|url|aliases|redirect_from|sidebar_label|linktitle|nav_exclude|search_exclude|draft|unlisted|hidden|published)$`)
)

// OrdersPages reports whether a key of front matter places a page in a site's menu.
func OrdersPages(key string) bool { return orderKey().MatchString(key) }

// isOwn reports whether every record has a value of its own for a key.
func isOwn(key record.Key) bool {
	return key == record.StatusKey || key == record.DateKey || key == record.OwnerKey
}
