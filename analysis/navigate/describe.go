package navigate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

func escape(text string) string { return markdown.Escape(text, ">|~$") }

// Phrase returns how to say a relation, such as "Superseded by".
func Phrase(edge index.Edge) string {
	phrase := record.English.Phrase(edge.Type)
	if edge.Partial {
		return phrase + " (in part)"
	}
	return phrase
}

// facts returns a record's status, date and owner, as far as it has them.
func facts(s index.Snapshot, r *index.Record) string {
	return strings.Join(slices.DeleteFunc([]string{Badge(s, r), Date(s, r), r.Owner}, func(fact string) bool { return fact == "" }), " · ")
}

// Describe returns a record in brief, as markdown. link gives the destination that leads to a record.
func Describe(s index.Snapshot, r *index.Record, link func(*index.Record) string) string {
	name := func(r *index.Record) string {
		return fmt.Sprintf("[%s](<%s>) %s", escape(r.Label), link(r), escape(r.Title))
	}
	parts := []string{fmt.Sprintf("**%s: %s**", escape(r.Label), escape(r.Title)), escape(facts(s, r))}
	if r.Title == "" {
		parts[0] = "**" + escape(r.Label) + "**"
	}
	if caveat := Caveat(s, r); caveat != "" {
		parts = append(parts, escape(shape.Capital(caveat)))
	}
	if summary := Summary(s, r); summary != "" && summary != r.Title {
		parts = append(parts, "> "+escape(summary))
	}
	var lines []string
	chain := s.Chain(r)
	for _, edge := range s.Edges(r) {
		if len(lines) < maxRelations && (len(chain) == 0 || edge.To != chain[0] || edge.Type != record.SupersededBy) {
			line := fmt.Sprintf("- %s %s", Phrase(edge), name(edge.To))
			if latest := s.Latest(edge.To); latest != nil && (edge.Type == record.AmendedBy || edge.Type == record.ResolvedBy || edge.Type == record.SupersededBy) {
				line += " → " + name(latest)
			}
			lines = append(lines, line)
		}
	}
	if len(chain) > 0 {
		var steps []string
		for _, step := range chain[max(0, len(chain)-maxRelations):] {
			steps = append(steps, name(step))
		}
		last := chain[len(chain)-1]
		standing := escape(Badge(s, last))
		if s.StateOf(last) == record.InForce {
			standing = cmp.Or(Standing(s, last), "in force today")
		}
		lines = append(lines, fmt.Sprintf("- Superseded by %s (%s)", strings.Join(steps, " → "), standing))
	}
	if lines != nil {
		parts = append(parts, strings.Join(lines, "\n"))
	}
	return strings.Join(parts, "\n\n")
}

const (
	maxRelations = 12
	maxSummary   = 360
)

var (
	inlineLink = lazy.Regexp(`!?\[([^\]]*)\]\([^)]*\)`)
	marks      = lazy.Regexp("(?s)<!--.*?-->|\\*\\*|`+|(?m)^\\s*(?:>|#+ )")
)

// Summary returns the first lines of a record's decision as plain text.
func Summary(s index.Snapshot, r *index.Record) string {
	text, err := s.Text(r.File.Path)
	if err != nil {
		return ""
	}
	summary := Plain(source.Range(r.Summary.Start, min(r.Summary.End, r.Summary.Start+8*maxSummary)).In(text))
	if utf8.RuneCountInString(summary) > maxSummary {
		summary = fmt.Sprintf("%.*s", maxSummary, summary)
		summary = summary[:max(strings.LastIndexByte(summary, ' '), len(summary)/2)]
		return strings.ToValidUTF8(summary, "") + " …"
	}
	return summary
}

// Plain returns a piece of markdown as one line of text.
func Plain(written string) string {
	return strings.Join(strings.Fields(marks().ReplaceAllString(inlineLink().ReplaceAllString(strings.ToValidUTF8(written, ""), "$1"), "")), " ")
}

// A Hint is a remark on a reference to a record that has ended.
type Hint struct {
	Offset int
	Label  string // such as "superseded → D-14"
	Record *index.Record
}

// Hints returns the hints for a span of a file.
func Hints(s index.Snapshot, f *index.File, span source.Span) (hints []Hint) {
	for _, ref := range ReferencesIn(s, f) {
		r := ref.Record
		if !span.Meets(ref.Span) || s.StateOf(r) != record.Ended {
			continue
		}
		latest := s.Latest(r)
		hint := Hint{ref.Span.End, strings.TrimPrefix(strings.ToLower(Badge(s, r)), "ended, "), r}
		if answers := s.EdgesOfType(r, record.ResolvedBy); latest == nil && len(answers) > 0 {
			latest = cmp.Or(s.Latest(answers[0].To), answers[0].To)
		}
		if latest != nil {
			hint.Record = latest
			hint.Label += " → " + hint.Record.Label
		}
		// "Supersedes: D-7" needs no reminder that this very record took its place.
		own := f.RecordAt(ref.Span.Start)
		states := func(claim record.Relation) bool { return claim.Target.Span.Meets(ref.Span) }
		if obvious := own == hint.Record && (own == r || slices.ContainsFunc(own.Relations, states)); !obvious {
			hints = append(hints, hint)
		}
	}
	return hints
}
