package refactor

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// leave tells the user of a hit that may mean a record, and why it was not rewritten.
func leave(d *edit.Draft, file, text string, span source.Span, why string) {
	d.Note("%s:%d: %s %s, so it is left for you to decide", file, source.NewMapper(text, source.Bytes).Position(span.Start).Line+1, span.In(text), why)
}

// mentions rewrites the bare ids that cite the records, and lists the other hits.
func (b batch) mentions(d *edit.Draft) {
	for _, f := range d.Files() {
		for i := 0; i < len(f.Mentions) && !f.Template; i++ {
			low, high := f.Mentions[i].ID.Number, f.Mentions[i].ID.Number
			if i+1 < len(f.Mentions) { // the two may be a range
				high = max(high, f.Mentions[i+1].ID.Number-1)
			}
			for _, x := range b.between(low, high) {
				x.mention(f, i)
			}
		}
	}
}

func (x *renumbering) mention(f *index.File, i int) {
	d, r, m := x.d, x.r, f.Mentions[i]
	found, home, doubt := d.Citation(f, m)
	if home == nil {
		return
	}
	text := d.Text(f.Path)
	switch span, isRange := rangeAt(text, f.Mentions, i); {
	case x.rewrites(f.Path, m.Span):
	case isRange && (home == r.Series && m.ID.Number < r.ID.Number && span.End > m.Span.End || slices.Contains(found, r)):
		leave(d, f.Path, text, span, "is a range")
	case !slices.Contains(found, r):
	case doubt != record.NoDoubt:
		leave(d, f.Path, text, m.Span, doubt.String())
	default:
		x.certain(f, m.Span, found)
	}
}

var (
	rangeJoint = lazy.Regexp("(?i)^[*_`]*(?: (?:through|thru|to|until|bis) |\\.{2,3}| ?[-–—…~] ?)[*_`]*$")
	rangeTail  = lazy.Regexp(`^(?:\.{2,3}|[–…~]| through )\d+\b`)
)

// rangeAt returns the range, such as "D-1 through D-3", that a mention opens or closes. Another number there would change what it covers.
func rangeAt(text string, mentions []record.Mention, i int) (source.Span, bool) {
	for first := max(i-1, 0); first <= i && first+1 < len(mentions); first++ {
		a, b := mentions[first], mentions[first+1]
		if a.ID.Prefix == b.ID.Prefix && a.ID.Number < b.ID.Number && a.Span.End <= b.Span.Start && rangeJoint().MatchString(text[a.Span.End:b.Span.Start]) {
			return source.Range(a.Span.Start, b.Span.End), true
		}
	}
	span := mentions[i].Span
	tail := mentions[i].OpenEnd(text) + rangeTail().FindString(text[span.End:])
	return source.Range(span.Start, span.End+len(tail)), tail != ""
}

// rewrites reports whether there is an edit in a span already.
func (x *renumbering) rewrites(file string, span source.Span) bool {
	for done := range x.edits[file] {
		if span.Covers(done) {
			return true
		}
	}
	return false
}

var (
	// kindKey and referringKey match the keys of front matter whose bare numbers are those of records.
	kindKey      = lazy.Regexp(`(?i)(?:^|[^a-z])(?:adr|rfc|decision)s?(?:$|[^a-z])`)
	referringKey = lazy.Regexp(`(?i)^(?:relate[sd]|see|refs?\b|references?|links?\b|depend|extend|builds|follow|preced|conflicts|informed.by|parent\b)`)
)

// frontMatter goes through the values of front matter that are numbers, under the keys that declog does not know.
func (b batch) frontMatter(d *edit.Draft) {
	numbered := func(digits string) batch { return b.between(style.Number(digits), style.Number(digits)) }
	for _, f := range d.Files() {
		if f.BodyStart == 0 || f.Unreadable != "" || f.Template {
			continue
		}
		numbers := strings.FieldsFunc(d.Original(f.Path)[:f.BodyStart], func(r rune) bool { return !unicode.IsDigit(r) })
		if !slices.ContainsFunc(numbers, func(digits string) bool { return len(numbered(digits)) > 0 }) {
			continue
		}
		doc, _ := d.Parse(f.Path)
		for _, e := range doc.Header.Entries { // one by one, since another entry may not be valid YAML
			if d.Config().For(f.Path).Vocabulary.Key(e.Key.In(doc.Text)) != record.OtherKey {
				continue
			}
			y := markdown.ParseYAML(doc.Text, e.Lines)
			markdown.YAMLScalars(y.Root, nil, func(keys []string, scalar *yaml.Node) {
				for _, x := range numbered(scalar.Value) {
					if span, ok := y.Span(scalar); ok && len(keys) > 0 {
						x.headerValue(f, keys, scalar.Value, span)
					}
				}
			})
		}
	}
}

// headerValue rewrites the record's bare number under a key that is for naming records, as in related: ["0005"].
// Under any other key, a number with the record's zeros is listed.
func (x *renumbering) headerValue(f *index.File, keys []string, value string, span source.Span) {
	d, r, key, padded := x.d, x.r, keys[len(keys)-1], style.Digits(x.r.Label)
	inSeries, hasZeros := len(f.Records) > 0 && f.Records[0].Series == r.Series, value == padded && padded[0] == '0'
	namesKind := kindKey().MatchString(key) && strings.Contains(strings.ToLower(key), "rfc") == (r.Kind() == record.RFC)
	isPlural := strings.HasSuffix(key, "s") || strings.Contains(key, "relat")
	switch nearest, _ := d.Lookup(f, r.ID); {
	case !r.Form.OwnsFile() || !slices.Contains(nearest, r):
	case x.rewrites(f.Path, span) || value != padded && value != strconv.Itoa(r.ID.Number):
	case f == r.File && len(keys) == 1 && (shape.OrdersPages(key) || strings.EqualFold(key, r.ID.Prefix)):
		x.rewrite(f.Path, span, "")
	case namesKind && (hasZeros || isPlural), inSeries && (keys[0] == string(record.LinksKey) && key == "target" || hasZeros && referringKey().MatchString(key)):
		x.certain(f, span, d.Numbered(r.Series, r.ID))
	case inSeries && (hasZeros || referringKey().MatchString(key)):
		leave(d, f.Path, d.Text(f.Path), span, "under "+key+" may not be a record's number")
	}
}

// numbersLink reports whether the number that opens a link's text is the record's, as in "2. Push", and no count, as in "2 options".
func (x *renumbering) numbersLink(digits, rest string) bool {
	words := strings.TrimLeft(rest, "*_` ")
	return digits[0] == '0' || len(record.Words(words)) == 0 || strings.ContainsAny(words[:1], ".:-") || strings.HasPrefix(words, "–") ||
		strings.HasPrefix(words, "—") || x.r.Title != "" && strings.HasPrefix(strings.ToLower(words), strings.ToLower(x.r.Title))
}

// otherFiles lists the records' ids in the text files that are neither markdown nor source.
func (b batch) otherFiles(d *edit.Draft) {
	// The path data of a drawing is full of the likes of Q2.
	for file, text := range texts(d, func(file string) bool {
		return d.File(file) == nil && !record.IsMarkdown(file) && path.Ext(file) != ".svg"
	}) {
		for _, m := range record.FindMentions(text, source.Range(0, len(text))) {
			for _, x := range b.between(m.ID.Number, m.ID.Number) {
				if found, _ := d.Mentioned(&index.File{Path: file}, m); slices.Contains(found, x.r) {
					leave(d, file, text, m.Span, record.OutsideComment.String())
				}
			}
		}
	}
}
