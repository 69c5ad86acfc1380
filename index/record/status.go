package record

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"declog/index/lazy"
	"declog/index/source"
)

// State is where a record stands.
type State string

// The states of a record.
const (
	InForce State = "in-force"
	Open    State = "open"
	Ended   State = "ended"
	Unknown State = "unknown" // its status is a word that declog does not know
)

// Meaning is what a status word means, in any spelling or language.
type Meaning string

// The meanings of status words.
const (
	Accepted   Meaning = "accepted"
	Proposed   Meaning = "proposed"
	Draft      Meaning = "draft"
	InReview   Meaning = "review"
	Unanswered Meaning = "open"
	Superseded Meaning = "superseded"
	Deprecated Meaning = "deprecated"
	Declined   Meaning = "rejected"
	Withdrawn  Meaning = "withdrawn"
	Resolved   Meaning = "resolved"
)

// Meanings lists every meaning.
var Meanings = []Meaning{Accepted, Proposed, Draft, InReview, Unanswered, Superseded, Deprecated, Declined, Withdrawn, Resolved}

// Meanings returns the statuses that a kind of record usually has, and in a strict log may have.
func (k Kind) Meanings() []Meaning {
	switch k {
	case Question:
		return []Meaning{Unanswered, Resolved, Withdrawn}
	case RFC:
		return []Meaning{Draft, InReview, Accepted, Declined, Withdrawn}
	}
	return []Meaning{Proposed, Accepted, Declined, Deprecated, Superseded}
}

// State returns the state of a record whose status has this meaning.
func (m Meaning) State() State {
	switch m {
	case "":
		return Unknown
	case Accepted:
		return InForce
	case Proposed, Draft, InReview, Unanswered:
		return Open
	}
	return Ended
}

// A Status is the value of a status field.
type Status struct {
	Text        string      // as written
	Word        string      // the leading word or phrase, as written
	Span        source.Span // of Word
	Meaning     Meaning     // empty if the word is unknown
	Language    Language
	Partial     bool
	Placeholder bool
	Source      Source
	traits      Trait
}

// Is reports whether the status word has a trait.
func (s Status) Is(t Trait) bool { return s.traits&t != 0 }

// IsExact reports whether the word stands for just its meaning. "Implemented" is in force, but is not what accepting a record says.
func (s Status) IsExact() bool {
	return s.Language != English || s.Source == Configured || s.Is(Synonym) || strings.EqualFold(s.Word, string(s.Meaning))
}

// State returns the state that the status gives its record.
func (s Status) State() State {
	switch {
	case s.Partial && s.Meaning == Resolved:
		return Open
	case s.Partial && s.Meaning.State() == Ended:
		return InForce
	}
	return s.Meaning.State()
}

// Status reads the status that is written at value.
func (v *Vocabulary) Status(text string, value source.Span) Status {
	return v.readStatusWord(text, value, true)
}

// statusWord is Status for a text that most likely has none. It is zero, and costs little, if no known word opens it.
func (v *Vocabulary) statusWord(text string, value source.Span) Status {
	return v.readStatusWord(text, value, false)
}

func (v *Vocabulary) readStatusWord(text string, value source.Span, orUnknown bool) (s Status) {
	c := cursor{text: text[:value.End], at: value.Start}
	c.skipDecoration()
	start := c.at
	if len(v.configured) > 0 { // it may give the whole text a meaning
		if found := v.statuses.of[fold(withoutComments(c.rest()))]; found.source == Configured && len(Words(c.rest())) > 1 {
			return Status{Text: cleanValue(value.In(text)), Word: strings.Clone(c.rest()), Span: source.Range(start, value.End), Meaning: found.meaning, Source: Configured}
		}
	}
	s.Partial = c.partial()
	if found, ok := longest(&c, v.statuses, &s.Partial); ok {
		if s.Meaning, s.Language, s.Source = found.meaning, found.language, found.source; !s.Partial {
			s.traits = found.traits
		}
		if s.Language >= Japanese {
			c.skipRun()
		}
	} else if rel, _, ok := findVerbLast(text, value); ok && rel.Type != Supersedes {
		s.Meaning, s.Language, s.Partial = cmp.Or(rel.Type.Ending(), Accepted), scriptOf(rel.Phrase.In(text)), rel.Partial
		start, c.at = min(start, rel.Phrase.Start), rel.Phrase.End
		c.skipRun() // the verb's ending
	} else if !orUnknown {
		return Status{}
	}
	if s.Text = cleanValue(value.In(text)); s.Meaning == "" && !c.unknownStatus() {
		s.Span, s.Placeholder = value, IsPlaceholder(s.Text)
		return s
	}
	if s.Meaning.State() == Open {
		if later, ok := v.laterStep(c); ok {
			later.Text = s.Text
			return later
		}
	}
	s.Span = source.Range(start, c.at)
	if s.Word = s.Text; s.Span.In(text) != s.Text {
		s.Word = strings.Clone(s.Span.In(text))
	}
	s.Partial = s.Partial || s.Meaning.State() == Ended && c.limited()
	if v.listsAlternatives(c, s.Meaning) || s.Meaning == "" && IsPlaceholder(s.Text) || strings.HasPrefix(s.Text, "{") {
		s.Meaning, s.Placeholder, s.traits = "", true, 0
	}
	return s
}

// StatusOf reads a status from a text of its own.
func (v *Vocabulary) StatusOf(text string) Status { return v.Status(text, source.Range(0, len(text))) }

// laterStep reads the end of a status that tells a history, as "Proposed → Accepted" and
// "Submitted, 2026-01-02; approved 2026-02-03" do. A step that is followed by more words may be only a plan.
func (v *Vocabulary) laterStep(c cursor) (Status, bool) {
	at := strings.LastIndexAny(c.rest(), ";→>")
	if at < 0 || c.rest()[at] == '>' && !strings.HasSuffix(c.rest()[:at], "-") || strings.HasSuffix(c.rest()[:at], "--") {
		return Status{}, false
	}
	_, size := utf8.DecodeRuneInString(c.rest()[at:])
	later := v.Status(c.text, source.Range(c.at+at+size, len(c.text)))
	isOnlyStep := strings.Count(c.rest(), "→")+strings.Count(c.rest(), "->") < 2 // more are a template's list
	return later, later.Meaning != "" && isOnlyStep && len(Words(c.text[later.Span.End:])) == 0
}

// unknownStatus reads a word that no table has, with those that are bound to it, as in
// "ready-for-release" and "In consideration". It reports whether there was one.
func (c *cursor) unknownStatus() bool {
	start := c.at
	for range maxStatusWords {
		if c.skipRun() {
			break
		}
		leads := c.takeWords("in", "on", "under", "for", "to", "be", "not", "no", "needs")
		if !leads && c.word() == "" {
			break
		}
		if ahead := *c; !leads && !strings.HasPrefix(c.rest(), "-") && !strings.HasPrefix(c.rest(), "_") && !ahead.takeWords("in", "for", "to") {
			break
		}
	}
	return c.at > start
}

// maxStatusWords is the longest phrase that a table can hold.
const maxStatusWords = 4

// listsAlternatives reports whether a different status follows, as in a template's "Draft | Final"
// or "Proposed, Accepted, or Rejected". Commas alone may tell a history: "Accepted, amended".
func (v *Vocabulary) listsAlternatives(c cursor, first Meaning) bool {
	for {
		c.skip(" \\")
		comma := c.take(",")
		offered := c.takeWords("or", "oder", "ou", "o") || !comma && (c.take("|") || c.take("/"))
		if !comma && !offered {
			return false
		}
		c.partial()
		if next, ok := longest(&c, v.statuses, nil); !ok || offered {
			return ok && next.meaning != first
		}
	}
}

var comment = lazy.Regexp(`(?s)<!--.*?-->`)

func withoutComments(text string) string {
	if !strings.Contains(text, "<!--") {
		return text
	}
	return comment().ReplaceAllString(text, "")
}

// cleanValue returns a copy of a value without comments and enclosing quotes.
func cleanValue(written string) string {
	written = strings.TrimSpace(withoutComments(written))
	if n := len(written); n > 1 && (written[0] == '"' || written[0] == '\'') && written[n-1] == written[0] {
		written = written[1 : n-1]
	}
	return strings.Clone(written)
}

// Words returns the state as a person reads it: "in force" for "in-force".
func (s State) Words() string { return strings.ReplaceAll(string(s), "-", " ") }
