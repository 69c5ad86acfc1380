package history

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"declog/analysis/query"
	"declog/index/record"
)

// A Type is a way in which a record can change.
type Type string

// The types of change.
const (
	Added      Type = "added"
	Removed    Type = "removed"
	Renumbered Type = "renumbered"
	Moved      Type = "moved"
	Retitled   Type = "retitled"
	Status     Type = "status"
	Relation   Type = "relation"
	Claim      Type = "claim"
	Rewritten  Type = "rewritten" // the words of a decision that was in force
	Edited     Type = "edited"    // any other words
)

// A Change is one thing that happened to a record.
type Change struct {
	Type Type
	// Record and Line are as they became or, for a record that was removed, as they were.
	Record query.Record
	Line   int
	// From and To say how it changed. One is empty for a relation, a claim or words that came or went.
	From, To string
	// Passages are the words that a rewrite changed.
	Passages []Passage
	// Summary is the deciding sentence of a record that a branch adds, and Close are the old records that it may bear on.
	Summary string
	Close   []query.Close

	before, after *version
	lineage       *lineage
}

func (c Change) subject() *version { return cmp.Or(c.after, c.before) }

func compareRecords(a, b *version) int {
	return cmp.Or(strings.Compare(a.Series.Dir, b.Series.Dir), strings.Compare(a.ID.Prefix, b.ID.Prefix),
		a.ID.Number-b.ID.Number, strings.Compare(a.ID.Stem, b.ID.Stem), strings.Compare(a.File.Path, b.File.Path))
}

// changes lists what was removed first, so that a reader who replays them never has two records under one id.
func (s shift) changes() (changes []Change) {
	for _, v := range s.before {
		if !s.kept[v] {
			changes = append(changes, Change{Type: Removed, Record: v.described, Line: v.line(), before: v})
		}
	}
	names := s.newNames()
	for _, v := range s.after {
		for _, c := range compare(s.origin[v], v, names) {
			c.Record, c.Line, c.before, c.after = v.described, v.line(), s.origin[v], v
			changes = append(changes, c)
		}
	}
	return changes
}

// newNames says what text that followed a renumbering or a rename now calls each record.
func (s shift) newNames() renaming {
	names := renaming{}
	for after, before := range s.origin {
		if before.ID != after.ID {
			names.add(before.Label, after.Label)
		}
		if from, to := before.Form.Place(before.File.Path), after.Form.Place(after.File.Path); from != to && after.Form.OwnsFile() {
			names.add(from, to)
			names.add(path.Base(from), path.Base(to))
			names.add(record.Stem(path.Base(from)), record.Stem(path.Base(to)))
		}
	}
	return names
}

// compare returns the changes between two versions of a record. before is nil for a new one.
func compare(before, after *version, names renaming) (changes []Change) {
	if before == nil {
		return []Change{{Type: Added}}
	}
	add := func(t Type, from, to string) { changes = append(changes, Change{Type: t, From: from, To: to}) }
	if before.ID != after.ID && (before.ID.Stem == "" || after.ID.Stem == "") {
		add(Renumbered, before.Label, after.Label)
	}
	// A file that bears the number moves with it.
	if from, to := before.File.Path, after.File.Path; from != to &&
		(changes == nil || !after.Form.OwnsFile() || path.Dir(before.Form.Place(from)) != path.Dir(after.Form.Place(to))) {
		add(Moved, from, to)
	}
	if !slices.Equal(strings.Fields(before.Title), strings.Fields(after.Title)) {
		add(Retitled, before.Title, after.Title)
	}
	if from, to := status(before), status(after); !strings.EqualFold(from, to) {
		add(Status, from, to)
	} else if before.State() != after.State() && slices.Equal(before.relations, after.relations) { // configuration taught the word
		add(Status, string(before.State()), string(after.State()))
	}
	changes = slices.Concat(changes, compareRelations(before.relations, after.relations, names), compareClaims(before.Claims, after.Claims))
	if before.written() == after.written() {
		return changes
	}
	switch old, current := before.wording(), after.wording(); {
	case names.equal(old.body, current.body):
		if changes == nil && !names.equal(old.fields, current.fields) && !slices.Equal(bag(old.fields), bag(current.fields)) {
			add(Edited, "", "")
		}
	case before.Binds():
		if passages := rewrite(old, current, names); passages != nil {
			return append(changes, Change{Type: Rewritten, From: side(passages, true), To: side(passages, false), Passages: passages})
		}
		fallthrough
	default:
		add(Edited, "", "")
	}
	return changes
}

func status(v *version) string {
	word := strings.Join(strings.Fields(v.described.Status), " ")
	if v.Status.Partial && !strings.Contains(strings.ToLower(word), "part") {
		return word + " (in part)"
	}
	return word
}

func compareRelations(before, after []relation, names renaming) []Change {
	alike := func(a, b relation) bool {
		mended := a.resolved != b.resolved && a.shown == b.shown
		return a.Type == b.Type && a.Partial == b.Partial && (mended || names.same(keyOf(a.Target), keyOf(b.Target)))
	}
	return differences(Relation, before, after, alike, func(a, b relation) bool { return a.Type == b.Type }, func(r relation) string {
		text := strings.ToLower(record.English.Phrase(r.Type)) + " " + r.Target
		if r.Partial {
			text += " (in part)"
		}
		return text
	})
}

func compareClaims(before, after []record.Claim) []Change {
	akin := func(a, b record.Claim) bool {
		return a.Key == b.Key && (strings.Contains(a.Pattern, b.Pattern) || strings.Contains(b.Pattern, a.Pattern) || slices.Equal(a.Globs, b.Globs))
	}
	return differences(Claim, gathered(before), gathered(after), sameClaim, akin, describeClaim)
}

// gathered returns claims with those that say where the record applies made one, however many items they were written as.
func gathered(claims []record.Claim) (out []record.Claim) {
	scope := record.Claim{Key: record.AppliesToKey}
	for _, c := range claims {
		if c.Key == record.AppliesToKey && c.Unclear == "" {
			scope.Globs, scope.Except = append(scope.Globs, c.Globs...), append(scope.Except, c.Except...)
		} else {
			out = append(out, c)
		}
	}
	if scope.Globs != nil || scope.Except != nil {
		out = append(out, scope)
	}
	return out
}

func sameClaim(a, b record.Claim) bool { return describeClaim(a) == describeClaim(b) }

func describeClaim(c record.Claim) string {
	parts := []string{strings.ReplaceAll(string(c.Key), "_", " ")}
	if c.Pattern != "" {
		parts = append(parts, c.Pattern)
		if c.Globs != nil {
			parts = append(parts, "in")
		}
	}
	if c.Globs != nil {
		parts = append(parts, strings.Join(slices.Sorted(slices.Values(c.Globs)), ", "))
	}
	if c.Except != nil {
		parts = append(parts, "except", strings.Join(slices.Sorted(slices.Values(c.Except)), ", "))
	}
	return strings.Join(append(parts, strings.Fields(c.Unclear)...), " ")
}

// differences returns a change for each value that only one side has. One that went and one that came make one change if they are akin.
func differences[T any](t Type, before, after []T, alike, akin func(before, after T) bool, describe func(T) string) (changes []Change) {
	came := slices.DeleteFunc(slices.Clone(after), func(b T) bool { return slices.ContainsFunc(before, func(a T) bool { return alike(a, b) }) })
	for _, a := range before {
		if slices.ContainsFunc(after, func(b T) bool { return alike(a, b) }) {
			continue
		}
		c := Change{Type: t, From: describe(a)}
		if i := slices.IndexFunc(came, func(b T) bool { return akin(a, b) }); i >= 0 {
			c.To, came = describe(came[i]), slices.Delete(came, i, i+1)
		}
		changes = append(changes, c)
	}
	for _, b := range came {
		changes = append(changes, Change{Type: t, To: describe(b)})
	}
	return slices.CompactFunc(changes, func(a, b Change) bool { return a.From == b.From && a.To == b.To })
}
