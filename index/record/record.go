// Package record finds decision records, and what they say of themselves, in one document. Whether they belong
// to a log is decided later, by the index.
//
// [Vocabulary.Parse] gives a [Page] of [Record]s. Each has a [Form], an [ID], a [Status], [Field]s and [Relation]s,
// and each of those facts has a [Source]. A full parse also keeps every [Part].
//
// Start at form.go, which splits a document into records, and walk.go, which reads one.
package record

import (
	"slices"

	"declog/index/source"
)

// Kind is what a record records.
type Kind string

// The kinds of record.
const (
	Decision Kind = "decision"
	Question Kind = "question"
	Rejected Kind = "rejected"
	ADR      Kind = "adr"
	RFC      Kind = "rfc"
)

// Kinds lists every kind.
var Kinds = []Kind{Decision, Question, Rejected, ADR, RFC}

// Prefix returns the usual prefix of a kind's ids.
func (k Kind) Prefix() string {
	return map[Kind]string{Decision: "D", Question: "Q", Rejected: "R", ADR: "ADR", RFC: "RFC"}[k]
}

// Evidence is how sure its content makes it that something is a record.
type Evidence uint8

// The degrees of evidence.
const (
	Empty Evidence = iota
	Bare
	Likely
	Certain
)

// A Record is one decision, question, rejected option, ADR or RFC. It holds no reference to the text.
type Record struct {
	ID       ID
	Label    string // the id as the log writes it, such as "D-012"
	Title    string
	Form     Form
	Evidence Evidence
	kind     Kind   // if it is not the one that its prefix stands for
	Source   Source // of its being a record, with this id
	// SelfNumbered is set by an adr: or rfc: field that holds the record's own number.
	SelfNumbered bool
	// Unprefixed is set when nothing in the file gives a prefix, so that its place decides.
	Unprefixed bool
	// Filed is set when the record lies in a folder that is named for a status.
	Filed bool
	// overtaken is set when the record names a successor, and its status only says that the work was done.
	overtaken bool
	// statusPlace is where Status is from, and statesInForce is set if one place states Accepted and none states its end.
	statusPlace   statusPlace
	statesInForce bool
	// Disputed is set when its status says that it is in force, and a remark that it has ended.
	Disputed bool

	Span     source.Span
	Heading  source.Span // the title's line, or the row
	IDSpan   source.Span // the id in Heading; empty if the title has none
	Slug     string      // the anchor that links to a section or a row use
	Summary  source.Span // the Decision, else the opening prose
	Decision Verdict

	// TitleSpan and Parts are kept only by ParseInFull, since the index has no room for them.
	TitleSpan source.Span // the title's own words, without an id, a date or a tag
	Parts     []Part

	Fields    []Field // those that declog knows
	Status    Status
	Date      Date
	Owner     string
	Tags      []string // from tags, topics and domain
	Relations []Relation

	// Numbers are the places where a whole-file record states its number: the title and fields.
	Numbers []Number

	Promises []Phrase // of later work
	Paths    []Phrase // of files, named in prose
	Claims   []Claim
	affects  []Phrase // the lists of files that it bears on, as written
}

// Source is how declog knows a fact about a record.
type Source uint8

// The sources of a fact, the surest first.
const (
	Stated     Source = iota // plainly, as by "Status: Accepted"
	Configured               // by .declog.yaml
	Guessed                  // from prose, a remark, or where the record lies
)

// A Number is a record's number as its own text gives it.
type Number struct {
	Value   int
	Span    source.Span // the digits
	InTitle bool
}

// A Phrase is a piece of a record's text.
type Phrase struct {
	Text string
	Span source.Span
}

// Kind returns the kind that the record's log gives it, or else its prefix.
func (r *Record) Kind() Kind {
	if r.kind != "" {
		return r.kind
	}
	return KindOf(r.ID.Prefix)
}

// State returns whether the record is in force, open or ended, by its own words. Readers are told the index's StateOf.
func (r *Record) State() State {
	switch kind := r.Kind(); {
	case kind == Rejected || r.overtaken:
		return Ended
	case r.Disputed:
		return Unknown
	case kind == Question && r.Status.Meaning == Accepted: // "Decided" answers a question
		return Ended
	case kind != Question && r.Status.Meaning == Resolved && !r.Status.Is(Shelved): // and "Resolved" settles a decision
		return InForce
	case r.Status.Text == "" && kind == Question:
		return Open
	case r.Status.Text == "":
		return InForce
	}
	return r.Status.State()
}

// Binds reports whether the record is a decision in force.
func (r *Record) Binds() bool { return r.State() == InForce && r.Kind() != Question }

// MayBind reports whether the record is a decision in force, or one whose state is unknown.
func (r *Record) MayBind() bool { return r.Binds() || r.State() == Unknown && r.Kind() != Question }

// Field returns the first field with the key, or nil.
func (r *Record) Field(key Key) *Field {
	for i := range r.Fields {
		if r.Fields[i].Key == key {
			return &r.Fields[i]
		}
	}
	return nil
}

// FieldNumber returns the number in the record's adr: or rfc: field, if that differs from its own.
func (r *Record) FieldNumber() (int, bool) {
	for _, n := range r.Numbers {
		if !n.InTitle && n.Value != r.ID.Number {
			return n.Value, true
		}
	}
	return 0, false
}

// Name returns the span that a finding about the whole record marks.
func (r *Record) Name() source.Span {
	if r.IDSpan.Len() > 0 {
		return r.IDSpan
	}
	return r.Heading
}

// Key identifies a field, however it is spelled.
type Key string

// The keys of fields other than relations, whose key is their RelationType.
const (
	StatusKey        Key = "status"
	DateKey          Key = "date"
	OwnerKey         Key = "owner"
	TitleKey         Key = "title"
	IDKey            Key = "id"
	ADRKey           Key = "adr"
	DomainKey        Key = "domain"
	CommentsCloseKey Key = "comments_close"
	ReviewedKey      Key = "reviewed"
	ReviewByKey      Key = "review_by"
	StillOpenKey     Key = "still_open"
	AppliesToKey     Key = "applies_to"
	ForbidsKey       Key = "forbids"
	RequiresKey      Key = "requires"
	// The rest are keys of Parts alone. DecisionKey is also the relation that an RFC has to its ADR.
	DecisionKey     = Key(DecidedBy)
	ContextKey  Key = "context"
	OtherKey    Key = "other" // a name that declog does not know

	proseKey     Key = "prose"
	changelogKey Key = "changelog"
	metaKey      Key = "meta"
	proposalKey  Key = "proposal"
)

// Keys lists the fields that configuration can give more names.
var Keys = []Key{StatusKey, DateKey, OwnerKey, TitleKey, DomainKey, CommentsCloseKey, ReviewedKey, ReviewByKey, AppliesToKey, ForbidsKey, RequiresKey}

// Syntax is how a field is written.
type Syntax uint8

// The ways to write a field.
const (
	InHeader  Syntax = iota // status: accepted
	InLine                  // - **Status:** Accepted
	InTable                 // | Status | Accepted |
	InCell                  // a column of a record that is a row
	InSection               // ## Status
	InBadge                 // ![](…/status-accepted-green)
	InTitle                 // [SUPERSEDED]
	InProse                 // a date on a line of its own, or in a changelog
	InHistory               // a status in a changelog, which later changes must not rewrite
)

// A Field is a key and its value.
type Field struct {
	Key    Key
	Syntax Syntax
	Lines  source.Span // whole lines, with any bullet, without the last line end
	Name   source.Span // the key as written
	Value  source.Span
	Text   string // the value, without quotes or comments
}

// IsRelation reports whether a key names other records.
func (k Key) IsRelation() bool { return RelationType(k).Inverse() != "" }

// IsClaim reports whether a key says something of the code.
func (k Key) IsClaim() bool { return k == ForbidsKey || k == RequiresKey || k == AppliesToKey }

// IsField reports whether a key is that of a field that declog knows, rather than of prose or of a name that it does not.
func (k Key) IsField() bool {
	return !slices.Contains([]Key{OtherKey, ContextKey, proseKey, proposalKey, changelogKey, metaKey}, k)
}
