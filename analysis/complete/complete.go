// Package complete suggests what may come next in a field or a link, and keeps out of prose and code.
package complete

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"declog/analysis/internal/style"
	"declog/analysis/navigate"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Kind is what an item stands for.
type Kind uint8

// The kinds of item.
const (
	Record Kind = iota
	Status
	Key
	File
	Folder
	Anchor
)

// An Item is one suggestion. It replaces the list's span with Text.
type Item struct {
	Label, Detail, Text string
	Kind                Kind
	// Filter is what an editor should match the typed text against.
	Filter string
}

// A List is the suggestions for a cursor.
type List struct {
	Span  source.Span
	Items []Item
	// Cut is set when there are more, so that typing on should ask again.
	Cut bool
}

const maxItems = 100

// add reports whether there is room for more.
func (l *List) add(item Item) bool {
	if l.Cut = len(l.Items) == maxItems; !l.Cut {
		l.Items = append(l.Items, item)
	}
	return !l.Cut
}

type cursor struct {
	index.Snapshot
	file   *index.File
	doc    *markdown.Document
	offset int
	before string // the line, up to the cursor
}

// At returns the suggestions for a cursor in a markdown file.
func At(s index.Snapshot, f *index.File, offset int) List {
	text, err := s.Text(f.Path)
	if err != nil || f.Source || f.Garbled {
		return List{}
	}
	c := cursor{Snapshot: s, file: f, offset: offset, before: text[min(source.Line(text, offset).Start, offset):offset]}
	if c.doc, err = markdown.Parse(f.Path, text); err != nil || c.inCode() {
		return List{}
	}
	for _, suggest := range []func() (List, bool){c.destination, c.relation, c.status, c.key, c.id} {
		if list, applies := suggest(); applies {
			return list
		}
	}
	return List{}
}

func (c cursor) inCode() bool {
	last := max(c.offset-1, 0)
	return c.doc.InComment(last) || strings.Count(c.before, "`")%2 == 1 || c.doc.InCode(c.offset) && (c.before == "" || c.doc.InCode(last)) ||
		c.doc.InCode(last) && !strings.HasSuffix(c.before, "`") && c.before != ""
}

func (c cursor) inHeader() bool {
	return c.doc.Header.Body.Len() > 0 && c.doc.Header.Body.Has(c.offset)
}

// typed returns an empty list that replaces the last n bytes.
func (c cursor) typed(n int) List { return List{Span: source.Range(c.offset-n, c.offset)} }

var (
	// A phrase, its colon or arrow, the targets so far, and the start of one more.
	relationLine = regexp.MustCompile(`(\pL[\pL _-]*?)[*_]*\s*(?:[:|]|→|->|\s)[*_]*\s*(?:[\["']*[^\s,]+(?:\]\([^)]*\))?["']?,\s*)*(["']?\[?["']?)([\w-]*)$`)
	statusLine   = regexp.MustCompile(`(\pL+)[*_]*\s*[:|][*_]*\s*["']?(\pL*)$`)
	lastID       = regexp.MustCompile(`(?:^|[\s(*_])(\[?)(([A-Za-z]+(?:-[A-Za-z]+)*)-(\d*))$`)
)

func (c cursor) relation() (List, bool) {
	from, m := c.file.RecordAt(c.offset), relationLine.FindStringSubmatch(c.before[max(0, len(c.before)-300):])
	if from == nil || m == nil {
		return List{}, false
	}
	vocabulary := c.Config().For(c.file.Path).Vocabulary
	relation := record.RelationType(vocabulary.Key(strings.TrimPrefix(strings.ToLower(m[1]), "partially ")))
	// The phrase must open the line, or follow the status key: "it supersedes " is prose.
	lead := record.Words(strings.TrimSuffix(c.before, m[0]))
	switch {
	case relation.Inverse() == "" || relation == record.DecidedBy && from.Kind() != record.RFC || relation == record.FromRFC && from.Kind() == record.RFC:
		return List{}, false
	case len(lead) > 0 && vocabulary.Key(lead[len(lead)-1]) != record.StatusKey && !strings.Contains(c.before, "·"):
		return List{}, false
	case relation == record.Resolves && from.Kind() == record.Question:
		relation = record.ResolvedBy
	}
	list, word := c.typed(len(m[3])), []string{strings.ToLower(m[3])}
	for r := range c.candidates(from, relation) {
		if !navigate.Matches(r, word) && !strings.HasPrefix(strings.ToLower(record.Stem(baseName(r))), word[0]) {
			continue
		}
		item := Item{Label: r.Label, Detail: r.Title, Kind: Record, Filter: r.Label + " " + r.Title + " " + baseName(r)}
		if item.Text = style.Reference(c.Snapshot, from, r, relation, c.inHeader()); m[2] == "[" && !c.inHeader() {
			item.Text, item.Filter, list.Span = style.Link(c.file.Path, r), "["+item.Filter, c.bracketed(len(m[3])+1)
		}
		if !list.add(item) {
			break
		}
	}
	return list, true
}

func baseName(r *index.Record) string {
	if r.Form != record.WholeFile {
		return ""
	}
	return r.File.Path[strings.LastIndexByte(r.File.Path, '/')+1:]
}

// bracketed returns the last n bytes, which start with [, and the ] that an editor may have put after them.
func (c cursor) bracketed(n int) source.Span {
	span := source.Range(c.offset-n, c.offset)
	if strings.HasPrefix(c.doc.Text[c.offset:], "]") {
		span.End++
	}
	return span
}

// candidates yields the records that a relation could name, newest first.
func (c cursor) candidates(from *index.Record, relation record.RelationType) func(func(*index.Record) bool) {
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

func (c cursor) status() (List, bool) {
	r := c.file.RecordAt(c.offset)
	if r == nil {
		return List{}, false
	}
	vocabulary, typed := c.Config().For(c.file.Path).Vocabulary, strings.TrimSpace(c.before)
	if m := statusLine.FindStringSubmatch(c.before); m != nil && vocabulary.Key(m[1]) == record.StatusKey &&
		(len(record.Words(strings.TrimSuffix(c.before, m[0]))) == 0 || strings.Contains(c.before, "·")) {
		typed = m[2]
	} else {
		above := c.doc.BlocksIn(source.Range(0, c.offset-len(c.before)))
		last := len(above) - 1
		if last < 0 || above[last].Kind != markdown.HeadingBlock || vocabulary.Key(c.doc.Headings[above[last].Heading].Text) != record.StatusKey ||
			strings.Join(record.Words(c.before), "") != c.before {
			return List{}, false
		}
	}
	list := c.typed(len(typed))
	for _, meaning := range r.Kind().Meanings() {
		word := style.Word(c.Snapshot, r, meaning)
		list.add(Item{Label: word, Text: word, Detail: strings.ReplaceAll(string(meaning.State()), "-", " "), Kind: Status})
	}
	for _, word := range c.Habits(r.Series).Words {
		if word = style.CaseLike(word, list.Items[0].Label); !c.Habits(r.Series).Strict {
			list.add(Item{Label: word, Text: word, Detail: "used in this log", Kind: Status})
		}
	}
	return list, true
}

var headerKeys = []record.Key{
	record.StatusKey, record.DateKey, record.OwnerKey, record.Key(record.Supersedes), record.Key(record.SupersededBy), record.Key(record.Amends),
	record.Key(record.FromRFC), record.Key(record.DecidedBy), record.CommentsCloseKey, record.ReviewedKey, record.ReviewByKey,
	record.AppliesToKey, record.ForbidsKey, record.RequiresKey,
}

// key suggests the keys of front matter that the record lacks, spelled as its peers spell them.
func (c cursor) key() (List, bool) {
	r := c.file.Whole()
	if r == nil || strings.Trim(c.before, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-") != "" || !c.betweenFences() {
		return List{}, false
	}
	names, peers := map[record.Key]string{}, 0
	for peer := range style.Peers(c.Snapshot, r.Series) {
		if peers++; peers > 20 {
			break
		}
		text, _ := c.Text(peer.File.Path)
		for _, f := range peer.Fields {
			if f.Syntax == record.InHeader && f.Name.End <= len(text) {
				names[f.Key] = f.Name.In(text)
			}
		}
	}
	list := c.typed(len(c.before))
	for _, key := range headerKeys {
		name := names[key]
		if name == "" {
			name = strings.ReplaceAll(string(key), "-", "_")
		}
		forRFC := key == record.Key(record.DecidedBy) || key == record.CommentsCloseKey
		if r.Field(key) == nil && !strings.Contains(c.doc.Text[:min(len(c.doc.Text), 4096)], "\n"+name+":") && (!forRFC || r.Kind() == record.RFC) {
			list.add(Item{Label: name, Text: name + ": ", Kind: Key})
		}
	}
	return list, true
}

// betweenFences is inHeader for front matter that a half-typed key has broken.
func (c cursor) betweenFences() bool {
	rest, opened := strings.CutPrefix(c.doc.Text[source.Start(c.doc.Text):max(c.offset-len(c.before), source.Start(c.doc.Text))], "---")
	return c.inHeader() || opened && !strings.Contains(rest, "\n---") && strings.Contains(c.doc.Text[c.offset:], "\n---")
}

// id expands the start of an id, once its hyphen is typed, to a link.
func (c cursor) id() (List, bool) {
	m := lastID.FindStringSubmatch(c.before[max(0, len(c.before)-80):])
	if m == nil || c.inHeader() || c.doc.InLink(c.offset-1) || strings.HasPrefix(c.before, "#") || m[1] == "" && m[3] != strings.ToUpper(m[3]) {
		return List{}, false
	}
	_, home := c.Lookup(c.file, record.ID{Prefix: strings.ToUpper(m[3]), Number: -1})
	if home == nil {
		return List{}, false
	}
	list := c.typed(len(m[2]))
	if m[1] != "" {
		list.Span = c.bracketed(len(m[2]) + 1)
	}
	for _, r := range c.Members(home) {
		if !strings.HasPrefix(strconv.Itoa(r.ID.Number), strings.TrimLeft(m[4], "0")) {
			continue
		}
		if !list.add(Item{Label: r.Label, Detail: r.Title, Text: style.Link(c.file.Path, r), Kind: Record, Filter: m[1] + m[2] + " " + r.Label}) {
			break
		}
	}
	list.Cut = true // the filter is what was typed, so another digit must ask again
	return list, true
}
