package complete

import (
	"iter"
	"path"
	"slices"
	"strings"

	"declog/analysis/internal/style"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
	"declog/index/source"
)

var (
	// A phrase, its colon or arrow, the targets so far, and the start of one more.
	relationLine = lazy.Regexp(`(\pL[\pL _-]*?)[*_]*\s*(?:[:|]|→|->|\s)[*_]*\s*(?:[\["']*[^\s,]+(?:\]\([^)]*\))?["']?,\s*)*(["']?\[?["']?)([\w-]*)$`)
	listMarker   = lazy.Regexp(`^\s*- `)
	bareKey      = lazy.Regexp(`^[\w-]+:\s*$`)
)

// field returns the line up to the cursor, with its key in place of the dash if it is an item of a YAML list.
func (c cursor) field() string {
	marker := listMarker().FindString(c.before)
	for start := c.lineStart(); marker != "" && start > 0; {
		start = source.Line(c.text, start-1).Start
		above := source.Line(c.text, start).In(c.text)
		if bareKey().MatchString(above) && c.betweenFences() {
			return above + " " + c.before[len(marker):]
		}
		if !listMarker().MatchString(above) {
			break
		}
	}
	return c.before
}

// relation suggests the records that can follow a phrase such as "Resolves:".
func (c cursor) relation() (List, bool) {
	from, field := c.file.RecordAt(c.offset), c.field()
	m := relationLine().FindStringSubmatch(field[max(0, len(field)-300):])
	if from == nil || m == nil {
		return List{}, false
	}
	phrase, opener, typed := m[1], m[2], m[3]
	vocabulary := c.Config().For(c.file.Path).Vocabulary
	relation := record.RelationType(vocabulary.Key(strings.TrimPrefix(strings.ToLower(phrase), "partially ")))
	// The phrase must open the line, or follow the status key: "it supersedes " is prose.
	lead := record.Words(strings.TrimSuffix(field, m[0]))
	switch {
	case relation.Inverse() == "" || relation == record.DecidedBy && from.Kind() != record.RFC || relation == record.FromRFC && from.Kind() == record.RFC:
		return List{}, false
	case len(lead) > 0 && vocabulary.Key(lead[len(lead)-1]) != record.StatusKey && !strings.Contains(c.before, "·"):
		return List{}, false
	case relation == record.Resolves && from.Kind() == record.Question:
		relation = record.ResolvedBy
	}
	list, word := c.typed(len(typed)), strings.ToLower(typed)
	named := slices.DeleteFunc(c.Stated(from), func(e index.Edge) bool {
		return e.Target.Span.Start < c.offset-len(c.before) || e.Target.Span.End >= c.offset
	})
	// A whole id means that record, even one that the relation does not suit: Q-2 must not become Q-29.
	exact := c.withID(from, typed)
	records := slices.Clone(exact)
	for r := range c.candidates(from, relation) {
		taken := slices.Contains(exact, r) || slices.ContainsFunc(named, func(e index.Edge) bool { return e.To == r })
		if !taken && (navigate.Matches(r, []string{word}) || r.Form.OwnsFile() && strings.HasPrefix(strings.ToLower(path.Base(r.File.Path)), word)) {
			records = append(records, r)
		}
		if len(records) > maxItems {
			break
		}
	}
	for i, r := range records {
		item := Item{Label: r.Label, Detail: r.Title, Kind: Record, Exact: i < len(exact), Filter: typed + " " + r.Label + " " + r.Title}
		if opener == "[" && !c.inHeader() {
			item.Text, item.Filter, list.Span = c.link(r), "["+item.Filter, c.bracketed(c.typed(len(typed)).Span)
		} else {
			item.Text = style.Reference(c.Snapshot, from, r, relation, c.inHeader())
		}
		if !list.add(item) {
			break
		}
	}
	list.Cut = true // an editor that filtered this list by itself would miss the exact id
	return list, true
}

// withID returns the records that a typed id or number names.
func (c cursor) withID(from *index.Record, typed string) []*index.Record {
	ref, ok := record.ParseRef(strings.ToUpper(typed))
	if !ok || ref.Stem != "" {
		return nil
	}
	if ref.ID.Prefix == "" && from.Form.OwnsFile() {
		return c.Numbered(from.Series, ref.ID)
	}
	found, _ := c.Lookup(c.file, ref.ID)
	return found
}

// candidates yields the records that a relation could name, newest first.
func (c cursor) candidates(from *index.Record, relation record.RelationType) iter.Seq[*index.Record] {
	fits := func(r *index.Record) bool {
		switch relation {
		case record.Resolves:
			return r.Kind() == record.Question && r.State() == record.Open
		case record.FromRFC:
			return r.Kind() == record.RFC
		case record.Supersedes, record.Amends:
			return r.Binds() && (r.Kind() == record.RFC) == (from.Kind() == record.RFC)
		}
		return r.Kind() != record.Question && r.State() != record.Ended && (r.Kind() != record.RFC || from.Kind() == record.RFC && relation != record.DecidedBy)
	}
	return func(yield func(*index.Record) bool) {
		for _, log := range c.Logs() {
			if log != from.File.Log && relation != record.FromRFC && relation != record.DecidedBy {
				continue
			}
			for _, series := range log.Series {
				for _, r := range slices.Backward(c.Members(series)) {
					if r != from && fits(r) && !yield(r) {
						return
					}
				}
			}
		}
	}
}
