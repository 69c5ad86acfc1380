package query

import (
	"cmp"
	"context"
	"html"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/analysis/internal/fulltext"
	"declog/analysis/internal/prose"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/parallel"
	"declog/index/record"
	"declog/index/source"
)

// A Reader quotes records as plain text. It parses a file once for all its records.
type Reader struct {
	snapshot  index.Snapshot
	documents map[*index.File]*markdown.Document
	last      page
}

// A page is a record's file, with the sentences of that record.
type page struct {
	*markdown.Document
	record    *index.Record
	sentences []prose.Sentence
}

// NewReader returns a reader of a snapshot's records.
func NewReader(s index.Snapshot) *Reader {
	return &Reader{snapshot: s, documents: map[*index.File]*markdown.Document{}}
}

// maxDocuments is how many parsed files a reader keeps.
const maxDocuments = 256

// prepare parses the files of the first records side by side.
func (rd *Reader) prepare(records []*index.Record) {
	var files []*index.File
	for _, r := range records[:min(len(records), maxDocuments)] {
		if !slices.Contains(files, r.File) {
			files = append(files, r.File)
		}
	}
	documents := make([]*markdown.Document, len(files))
	parallel.Each(context.Background(), len(files), func(i int) { documents[i], _ = rd.snapshot.Document(files[i]) })
	for i, f := range files {
		rd.documents[f] = documents[i]
	}
}

// page returns a record's page, which is empty if its file can no longer be read as it was.
func (rd *Reader) page(r *index.Record) page {
	doc, ok := rd.documents[r.File]
	if !ok {
		if len(rd.documents) > maxDocuments {
			clear(rd.documents)
		}
		doc, _ = rd.snapshot.Document(r.File)
		rd.documents[r.File] = doc
	}
	if doc == nil {
		return page{record: r}
	}
	if rd.last.record != r {
		rd.last = page{doc, r, prose.Skim(doc, r.Span)}
	}
	return rd.last
}

// gistOf returns a record's Decision, else its section of summary, else its opening.
func gistOf(r *index.Record) source.Span {
	if r.Decision.Binding != nil {
		return r.Decision.Span
	}
	body, _ := sectionOf(r, func(h markdown.Heading) bool { return h.Slug == "summary" || h.Slug == "abstract" })
	return cmp.Or(body, r.Summary)
}

var (
	deciding = lazy.Regexp(`(?i)\b(we(’ll|'ll| will| shall| (have )?(decided?|chosen?|choose|agreed?)| adopt| are going)|chosen option|decision is|it (was|is) (decided|agreed))\b`)
	markup   = lazy.Regexp(`\*\*|~~|</?[a-zA-Z][^<>]*>|\[![A-Z]+\]|\B\*\b|\b\*\B|\b__?|__?\b`)
)

const (
	maxQuote = 240 // bytes
	// A sentence shorter than this, such as "Option 2.", needs the next one.
	minQuote = 40
	// The sentence that decides is looked for this far into a Decision.
	maxPreamble = 6
)

// Summary returns the sentence that decides, or "" if the record has no prose.
func (rd *Reader) Summary(r *index.Record) string {
	p := rd.page(r)
	quotes := p.quotes(gistOf(r), false)
	if len(quotes) == 0 {
		quotes = p.quotes(r.Summary, true)
	}
	if len(quotes) == 0 {
		quotes = rd.background(p)
	}
	// A Decision section may lead up to its point. A field or a summary opens with it.
	first := 0
	if r.Decision.IsSection {
		first = max(slices.IndexFunc(quotes[:min(len(quotes), maxPreamble)], func(q quote) bool { return deciding().MatchString(q.text) }), 0)
	}
	var summary string
	var inList bool
	for _, next := range quotes[first:] {
		opensList := strings.HasSuffix(summary, ":") && next.isItem
		// What a longer lead-in leads to may be code or a picture. A label such as "Decided:" leads to prose.
		isLeadIn := strings.HasSuffix(summary, ":") && strings.Count(summary, " ") > 1
		if inList = opensList || inList && next.isItem; !inList && (len(summary) >= minQuote || isLeadIn) {
			break
		}
		if last, _ := utf8.DecodeLastRuneInString(summary); inList && !unicode.IsPunct(last) {
			summary += ";"
		}
		summary = strings.TrimSpace(summary + " " + next.text)
	}
	if before, isLead := strings.CutSuffix(summary, ":"); isLead {
		summary = before + "…"
	}
	return clip(summary, 0)
}

// background returns the first quotes of a section such as Context. Only a reading in full tells those, and it is slow.
func (rd *Reader) background(p page) []quote {
	reading, err := rd.snapshot.Read(p.record.File)
	if err != nil {
		return nil
	}
	for _, section := range reading.InFull(p.record).Background() {
		if quotes := p.quotes(section, false); quotes != nil {
			return quotes
		}
	}
	return nil
}

// A quote is a sentence as plain text.
type quote struct {
	text   string
	isItem bool
}

// quotes returns the first sentences of a span, but for a record's status, its table of contents and its glossary.
func (p page) quotes(span source.Span, titles bool) (quotes []quote) {
	isGlossary := func(title prose.Words) bool {
		return len(title) == 1 && slices.Contains([]string{"terminology", "glossary", "definition"}, title[0].Stem)
	}
	for _, s := range p.sentencesIn(span) {
		if len(quotes) > 2*maxPreamble {
			break
		}
		at := source.Range(max(s.Span.Start, span.Start), min(s.Span.End, span.End))
		isStatus := func(f record.Field) bool {
			return f.Key == record.StatusKey && f.Syntax == record.InSection && f.Value.Meets(at)
		}
		isEntry := func(l markdown.Link) bool { return s.Item && l.Span == at && strings.HasPrefix(l.Target, "#") }
		if slices.ContainsFunc(p.record.Fields, isStatus) || slices.ContainsFunc(p.LinksIn(at), isEntry) {
			continue
		}
		if titles || !s.Title && !slices.ContainsFunc(s.Under, isGlossary) {
			for part := range strings.SplitAfterSeq(p.plain(at), "。") {
				if part = strings.TrimSpace(part); part != "" && !strings.HasPrefix(part, "TODO") {
					quotes = append(quotes, quote{part, s.Item})
				}
			}
		}
	}
	return quotes
}

// sentencesIn returns the sentences that overlap a span.
func (p page) sentencesIn(span source.Span) []prose.Sentence {
	from := sort.Search(len(p.sentences), func(i int) bool { return p.sentences[i].Span.End > span.Start })
	to := sort.Search(len(p.sentences), func(i int) bool { return p.sentences[i].Span.Start >= span.End })
	return p.sentences[from:max(from, to)]
}

// plain returns a span as a reader sees it, on one line.
func (p page) plain(span source.Span) string {
	type piece struct {
		source.Span
		isCode bool // or else it is hidden
	}
	var pieces []piece
	within := func(sorted []source.Span, isCode bool) {
		i, _ := slices.BinarySearchFunc(sorted, span.Start, func(s source.Span, start int) int { return s.End - start - 1 })
		for ; i < len(sorted) && sorted[i].Start < span.End; i++ {
			pieces = append(pieces, piece{sorted[i], isCode})
		}
	}
	within(p.CodeSpans, true)
	within(p.Comments, false)
	for _, l := range p.LinksIn(span) {
		if l.Image {
			pieces = append(pieces, piece{Span: l.Span})
		} else if l.TextSpan.Len() > 0 && l.Span.Covers(l.TextSpan) {
			pieces = append(pieces, piece{Span: source.Range(l.Span.Start, l.TextSpan.Start)}, piece{Span: source.Range(l.TextSpan.End, l.Span.End)})
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return a.Start - b.Start })
	var out strings.Builder
	at := span.Start
	for _, next := range append(pieces, piece{Span: source.At(span.End)}) {
		start, end := min(max(next.Start, at), span.End), min(max(next.End, at), span.End)
		text := p.Text[at:start]
		if strings.ContainsAny(text, `*~<[_\`) {
			text = markdown.Unescape(markup().ReplaceAllString(text, ""))
		}
		out.WriteString(html.UnescapeString(text))
		if at = end; next.isCode {
			out.WriteString(strings.Trim(p.Text[start:end], "`"))
		}
	}
	return strings.Trim(prose.Flat(strings.ToValidUTF8(out.String(), "")), "| ")
}

// clip cuts a text to about maxQuote bytes that hold an offset, between words where it can.
func clip(text string, offset int) string {
	boundary := func(at int) int {
		if space := strings.LastIndexByte(text[max(at-20, 0):at], ' '); space >= 0 {
			return max(at-20, 0) + space
		}
		for !utf8.RuneStart(text[at]) {
			at--
		}
		return at
	}
	if len(text) > maxQuote && offset > maxQuote/2 {
		text = "…" + strings.TrimSpace(text[boundary(min(offset-maxQuote/4, len(text)-maxQuote)):])
	}
	if len(text) > maxQuote+len("…")+20 {
		text = text[:boundary(maxQuote)] + "…"
	}
	return text
}

// snippet returns the passage of a record that has most of a query.
func (rd *Reader) snippet(r *index.Record, q *fulltext.Query) string {
	p := rd.page(r)
	if p.Document == nil {
		return ""
	}
	var best string
	var most float64
	var offset int
	try := func(passage string) {
		if value, marks := q.Match(passage); value > most {
			best, most, offset = passage, value, marks[0].Start
		}
	}
	for _, s := range p.sentencesIn(r.Span) {
		if s.Span.Has(r.Summary.Start) { // without the name of its field
			s.Span.Start = r.Summary.Start
		}
		// Most sentences cannot win even with their markup, and need no cleaning.
		if value, _ := q.Match(s.Span.In(p.Text)); value > most && !s.Title {
			try(p.plain(s.Span))
		}
	}
	if best == "" { // it is in the title, a heading, the front matter or code
		try(r.Title)
		for _, line := range prose.Lines(p.Text, r.Span) {
			if !p.InComment(line.Start) {
				try(strings.TrimLeft(p.plain(line), "#- "))
			}
		}
	}
	return clip(cmp.Or(best, r.Title), offset)
}
