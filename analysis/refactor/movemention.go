package refactor

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/config"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var binaryExtensions = strings.Fields(".png .jpg .jpeg .gif .webp .ico .pdf .zip .gz .jar .woff .woff2 .ttf .mp4 .so .dll .exe")

// texts yields the wanted text files as they now stand, other than declog's own.
func texts(d *edit.Draft, wanted func(file string) bool) iter.Seq2[string, string] {
	return func(yield func(file, text string) bool) {
		for _, file := range d.Paths() {
			if !wanted(file) || config.IsOwnFile(file) || slices.Contains(binaryExtensions, strings.ToLower(path.Ext(file))) {
				continue
			}
			if text, err := d.Peek(file); err == nil && utf8.ValidString(text) && !strings.Contains(text, "\x00") && !yield(file, text) {
				return
			}
		}
	}
}

// A departure is a record whose file or folder moves.
type departure struct {
	r        *index.Record
	from, to string
	name     string // what a text that names it must have
	unique   bool   // no other record's file or folder has its name
}

func departureOf(d *edit.Draft, r *index.Record, to string) departure {
	from := r.Form.Place(r.File.Path)
	name := record.Stem(path.Base(from))
	if len(record.Words(name)) == 0 || name == r.Label && r.ID.Stem == "" || !strings.ContainsAny(name, "-_") { // any text may have so plain a name
		if name = path.Base(from); from != r.File.Path {
			name = path.Join(path.Base(path.Dir(from)), name)
		}
	}
	return departure{r, from, to, name, !slices.ContainsFunc(d.Named(path.Base(r.File.Path)), func(file string) bool {
		return file != r.File.Path && path.Base(r.Form.Place(file)) == path.Base(from)
	})}
}

// followPaths deals with what still names the records' files and folders once their links are rewritten.
func followPaths(d *edit.Draft, departures []departure) {
	byWord := map[string][]departure{}
	for _, m := range departures {
		longest := slices.MaxFunc(append(strings.FieldsFunc(m.name, endsName), ""), func(a, b string) int { return len(a) - len(b) })
		byWord[longest] = append(byWord[longest], m)
	}
	isOurs := func(file string) bool {
		f := d.File(file)
		return !record.IsMarkdown(file) || f != nil && !f.Template && f.Unreadable == ""
	}
	for file, text := range texts(d, isOurs) {
		edits, seen := map[source.Span]string{}, map[string]bool{}
		for word := range strings.FieldsFuncSeq(text, endsName) {
			for i := 0; i < len(byWord[word]) && !seen[word]; i++ {
				byWord[word][i].followIn(d, file, text, edits)
			}
			if byWord[word] != nil {
				seen[word] = true
			}
		}
		d.Edit(file, editsOf(edits)...)
	}
	for _, link := range d.Symlinks() {
		text, _ := d.Snapshot.Text(link)
		if i := slices.IndexFunc(departures, func(m departure) bool { return text != "" && text == d.Original(m.r.File.Path) }); i >= 0 {
			d.Note("%s is a symbolic link to %s; point it at the new path by hand", link, departures[i].r.File.Path)
		}
	}
}

// followIn rewrites the record's path in markdown, in a comment, or in settings such as mkdocs.yml. Anything else is listed.
func (m departure) followIn(d *edit.Draft, file, text string, edits map[source.Span]string) {
	f, ext, isPage := d.File(file), path.Ext(file), record.IsMarkdown(file)
	doc := new(markdown.Document)
	if isPage || f != nil && len(f.Links) > 0 { // or a site's menu
		doc, _ = d.Parse(file)
	}
	for _, span := range pathsWith(text, m.name) {
		written := span.In(text)
		newPath, isPath := m.respell(written, file)
		inLink := doc.LinkAt(span.Start) != nil
		isPlain := isPage || !record.IsTestData(file) && (ext == ".yml" || ext == ".yaml" || ext == ".toml" ||
			slices.ContainsFunc(source.Comments(file, text), func(comment source.Span) bool { return comment.Covers(span) }))
		switch {
		case inLink && !isPage, !isPath && strings.HasSuffix("/"+m.to, "/"+strings.TrimLeft(written, "./")): // it has followed
		case isPath && isPlain && !inLink:
			edits[span] = newPath
		case written == m.name && doc.Header.Span.Covers(span) && f.Log == m.r.File.Log: // related: [0002-poll]
			edits[span] = record.Stem(path.Base(m.to))
		case !isPage || !strings.Contains(m.to, m.name):
			leave(d, file, text, span, "may name the old file")
		}
	}
}

func endsName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
}

// pathsWith returns the paths and URLs of a text that have a name as a whole part.
func pathsWith(text, name string) (spans []source.Span) {
	inPath := func(r rune) bool { return !endsName(r) || r == '.' || r == '/' }
	inURL := func(r rune) bool { return inPath(r) || r == ':' } // but not after the name, as in poll.md:12
	for at := 0; strings.Contains(text[at:], name); {
		start := at + strings.Index(text[at:], name)
		at = start + len(name)
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		if after, _ := utf8.DecodeRuneInString(text[at:]); !endsName(before) || !endsName(after) {
			continue
		}
		start, end := len(strings.TrimRightFunc(text[:start], inURL)), len(text)-len(strings.TrimLeftFunc(text[at:], inPath))
		at = start + len(strings.TrimRight(text[start:end], "."))
		spans = append(spans, source.Range(start, at))
	}
	return spans
}

// respell returns a path in a file as it must be written once the record has moved, and whether it
// certainly is the record's.
func (m departure) respell(written, file string) (string, bool) {
	from, to := m.from, m.to
	for _, old := range []string{m.r.File.Path, from} {
		tail := strings.TrimLeft(written, "./")
		exact := tail == old || path.Join(path.Dir(file), written) == old
		if !exact && (!m.unique || !strings.HasSuffix(old, "/"+tail)) {
			continue
		}
		if at := strings.LastIndex(written, path.Base(from)); at >= 0 && path.Dir(from) == path.Dir(to) {
			return written[:at] + path.Base(to) + written[at+len(path.Base(from)):], true
		} else if written == old {
			return to + old[len(from):], true
		}
	}
	return "", false
}

// restem rewrites the relations that name a record by its file, as "supersedes: 0002-poll" does.
func restem(d *edit.Draft, r *index.Record, to string) {
	old, name := record.Stem(path.Base(r.File.Path)), record.Stem(path.Base(to))
	for _, edge := range d.StatedOf(r) {
		if edge.Target.Stem == "" || old == name {
			continue
		}
		now, edits := d.InFull(edge.From), map[source.Span]string{}
		for _, rel := range now.Relations {
			span := rel.Target.Span
			switch found, _ := d.Resolve(edge.From, rel); {
			case rel.Target.Stem == "" || !slices.Equal(found, []*index.Record{r}):
			case !style.IsOneWord(name):
				edits[span] = r.Label
			default:
				if at, ok := stemIn(span.In(now.Doc.Text), old, name); ok {
					edits[at.Shift(span.Start)] = name
				}
			}
		}
		now.Edit(editsOf(edits)...)
	}
}

// stemIn returns where a text has a file's old name, in any letter case, and not yet its new one.
func stemIn(text, old, name string) (source.Span, bool) {
	at := strings.LastIndex(strings.ToLower(text), strings.ToLower(old))
	isRenamed := len(name) > len(old) && strings.Contains(text, name) // "0001-poll-twice" has "0001-poll" in it
	return source.Range(at, at+len(old)), at >= 0 && at+len(old) <= len(text) && !isRenamed
}

func editsOf(replacements map[source.Span]string) (edits []source.Edit) {
	for span, text := range replacements {
		edits = append(edits, source.Edit{Span: span, New: text})
	}
	return edits
}

const maxSkippedLinks = 10

// noteSkipped tells the user of the links that a draft, with its moves, breaks in pages
// that declog skips. Those pages are not declog's to change, and no check will report them.
func noteSkipped(d *edit.Draft, moves map[string]string) {
	changed := d.Changed()
	isBroken := func(l markdown.Link) bool {
		to := d.Follow(&l)
		if Moved(moves, to) != to {
			return true
		}
		f := d.File(to)
		if f == nil || f.Source || l.Fragment == "" || !slices.Contains(changed, to) {
			return false
		}
		now, _ := d.Parse(to)
		_, had := f.Anchor(l.Fragment)
		_, has := now.Anchor(l.Fragment)
		return had && !has
	}
	var places []string
	for _, file := range d.SkippedPages() {
		text, _ := d.Snapshot.Text(file) // one that cannot be read shows no links
		doc, _ := markdown.Parse(file, text)
		for _, l := range doc.Links {
			if l.Checked() && Moved(moves, file) == file && isBroken(l) {
				places = append(places, fmt.Sprintf("%s:%d", file, source.NewMapper(text, source.Bytes).Position(l.Dest.Start).Line+1))
			}
		}
	}
	if places = slices.Compact(places); len(places) > maxSkippedLinks {
		places = append(places[:maxSkippedLinks], fmt.Sprint("and ", len(places)-maxSkippedLinks, " more"))
	}
	if len(places) > 0 {
		d.Note("this breaks links in files that declog skips; mend them by hand: %s", strings.Join(places, ", "))
	}
}
