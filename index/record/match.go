package record

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

// A Match is a pattern that says which names, headings, rows or items are records, such as "[{id}] {title} ({status})".
type Match struct {
	level   int // of the headings that it is for, if it opens with their # marks
	pattern *regexp.Regexp
}

var (
	matchPiece = lazy.Regexp(`\{[^{}]*\}|[{}]|\s+|.`)
	matchHoles = map[string]string{
		"{id}":     `(?P<id>(?:[a-z]+(?:-[a-z]+)*[-_ #]?)??\d+(?:[-.]\d+)?)`,
		"{date}":   `(?P<date>\d[\d/.: T-]{4,}\d|\pL{3,}\.? \d\d?\w*,? \d{4}|\d\d? \pL{3,} \d{4}|\d{4}年\d\d?月\d\d?日)`,
		"{title}":  `(?P<title>.+?)`,
		"{status}": `(?P<status>[^()\[\]|]+?)`,
		"{any}":    `.*?`,
	}
)

// emphasis may stand anywhere in a text that a pattern matches.
const emphasis = "[*_~]*"

// ParseMatch reads a pattern. Letter case and emphasis do not matter to it, and any dash stands for any other.
func ParseMatch(written string) (Match, error) {
	rest := strings.TrimLeft(written, "#")
	m := Match{level: len(written) - len(rest)}
	if !strings.HasPrefix(rest, " ") {
		m.level, rest = 0, written
	}
	var expression strings.Builder
	var holes []string
	for _, piece := range matchPiece().FindAllString(Stem(strings.TrimSpace(rest)), -1) {
		switch hole, known := matchHoles[piece]; {
		case known && piece != "{any}" && slices.Contains(holes, piece):
			return m, fmt.Errorf("it has %s twice", piece)
		case known:
			expression.WriteString(emphasis + hole + emphasis)
			holes = append(holes, piece)
		case piece == "{" || piece == "}":
			return m, fmt.Errorf("its %s has no partner", piece)
		case piece[0] == '{':
			return m, fmt.Errorf("%s is none of {id}, {title}, {status}, {date} and {any}", piece)
		case strings.TrimSpace(piece) == "":
			expression.WriteString(emphasis + `\s+` + emphasis)
		case strings.Contains("-–—", piece):
			expression.WriteString(`[-–—]`)
		default:
			expression.WriteString(regexp.QuoteMeta(piece))
		}
	}
	if !slices.ContainsFunc(holes, func(hole string) bool { return hole != "{status}" && hole != "{any}" }) {
		return m, errors.New("it needs an {id}, a {title} or a {date}")
	}
	var err error
	m.pattern, err = regexp.Compile(`(?i)^[\s\p{So}\x{fe0f}]*` + emphasis + expression.String() + emphasis + `\s*$`)
	return m, err
}

// A matched line has the spans of a pattern's placeholders, which are empty for those that it lacks.
type matched struct{ id, title, status, date source.Span }

// maxMatched is the longest line that is held against a pattern.
const maxMatched = 4_000

// match holds a line, or the text of a heading of some level, against the patterns of the log.
func match(patterns []Match, text string, line source.Span, level int) (found matched, ok bool) {
	for _, m := range patterns {
		if m.level != 0 && m.level != level || line.Len() > maxMatched {
			continue
		}
		at := m.pattern.FindStringSubmatchIndex(line.In(text))
		if at == nil {
			continue
		}
		span := func(name string) source.Span {
			if i := m.pattern.SubexpIndex(name); i >= 0 && at[2*i] >= 0 {
				return source.Range(at[2*i], at[2*i+1]).Shift(line.Start)
			}
			return source.At(line.Start)
		}
		found = matched{span("id"), span("title"), span("status"), span("date")}
		for found.id.Len() > 0 && found.id.Start > line.Start && isPrefixByte(text[found.id.Start-1]) { // the pattern may spell the prefix
			found.id.Start--
		}
		if found.date.Len() == 0 || ParseDate(text, found.date).Found() {
			return found, true
		}
	}
	return matched{}, false
}

func isPrefixByte(c byte) bool { return isLetter(c) || c == '-' }

// identify gives a section, a row or an item the id and the date that its line has.
func (p *parser) identify(r *Record, m matched) {
	written := m.id.In(p.doc.Text)
	r.IDSpan, r.Date = m.id, ParseDate(p.doc.Text, m.date)
	if w, ok := readFullID(written, "-."); ok && w.Len == len(written) {
		r.ID, r.Label = w.ID, strings.Clone(written)
		return
	}
	r.ID.Prefix, r.Unprefixed = p.plainPrefix(), true
	if w, ok := readFullID("n"+written, "-."); ok {
		r.ID.Number, r.Label = w.ID.Number, strings.Clone(written)
	}
}

// entitle gives a record that has been read the title and the status that its line has.
func (p *parser) entitle(r *Record, m matched) {
	if m.title.Len() > 0 {
		r.Title, r.TitleSpan = plainTitle(m.title.In(p.doc.Text)), m.title
	}
	if m.status.Len() > 0 && !slices.ContainsFunc(r.Fields, func(f Field) bool { return f.Value.Meets(m.status) }) {
		p.readStatus(r, inPattern, unnamed(InTitle, r.Heading, m.status))
	}
}

var titleMarks = strings.NewReplacer("**", "", "~~", "", "`", "")

func plainTitle(written string) string {
	return strings.Clone(strings.TrimSpace(titleMarks.Replace(inlineLink().ReplaceAllString(written, "$1"))))
}

// matchedSections reads the headings that the log's patterns match.
func (p *parser) matchedSections() (records []Record) {
	var lines []matched
	hasPoints := false
	for i := range p.doc.Headings {
		h := &p.doc.Headings[i]
		m, ok := match(p.pin.Match, p.doc.Text, h.TextSpan, h.Level)
		// With nothing but a title to go by, the file's own title and a record's subsections would match too.
		n, isBare := len(records)-1, m.id.Len()+m.date.Len()+m.status.Len() == 0
		isInside := n >= 0 && records[n].Span.Has(h.Span.Start)
		hasPoints = isInside && (hasPoints || ok && m.id.In(p.doc.Text) == "1") // a record may count points of its own
		if !ok || hasPoints || isBare && (i == 0 && h.Level == 1 || isInside) {
			continue
		}
		if n >= 0 {
			records[n].Span.End = min(records[n].Span.End, h.Span.Start)
		}
		records, lines = append(records, p.sectionAt(i)), append(lines, m)
	}
	for i := range records {
		r := &records[i]
		p.identify(r, lines[i])
		if lines[i].title.Len() > 0 {
			r.Title = plainTitle(lines[i].title.In(p.doc.Text))
		} else if lines[i].id.Len() > 0 {
			r.Title = ""
		}
		p.readSection(r)
		p.entitle(r, matched{status: lines[i].status})
		r.Evidence = Certain
	}
	return records
}

// matchName reads a file's name by the log's patterns.
func (p *parser) matchName() (m matched, ok bool) {
	stem := p.name.Stem
	if m, ok = match(p.pin.Match, stem, source.Range(0, len(stem)), 0); !ok || m.id.Len() == 0 {
		return m, ok
	}
	id := m.id.In(stem)
	if w, isID := ReadID(id); isID {
		p.name = Name{ID: w.ID, Stem: stem, Prefix: id[:w.Len-w.Digits-len(w.Joint)], Start: m.id.Start + w.Len - w.Digits, End: m.id.Start + w.Len}
	} else if number, digits := readNumber(id); digits > 0 {
		p.name = Name{ID: ID{Number: number}, Stem: stem, Start: m.id.Start, End: m.id.Start + digits}
	}
	return m, true
}

var leadOfLine = lazy.Regexp(`^[\s\p{So}\x{fe0f}*_~]*([\[(#]?)(?:(\d{4}-\d\d-\d\d(?:[ T]\d\d:[\d:]+)?|\d\d?[/.]\d\d?[/.]\d{4})|((?:[A-Z]+(?:-[A-Z]+)*-?|[A-Z][a-z]+[ -]#?)?\d{1,4}(?:[-.]\d{1,3})?))` +
	`[*_~]*([\])]?)[*_~]*(\s*[-–—:.|·)：]\s+|：|\s+|$)`)

// MatchFor returns a pattern for lines like one that opens with an id or a date, or else "{title}".
func MatchFor(line string) string {
	m := leadOfLine().FindStringSubmatch(line)
	if m == nil {
		return "{title}"
	}
	hole, title := "{id}", "{title}"
	if m[2] != "" {
		hole = "{date}"
	}
	if len(m[0]) == len(line) {
		title = ""
	}
	return m[1] + hole + m[4] + strings.NewReplacer("–", "-", "—", "-").Replace(m[5]) + title
}
