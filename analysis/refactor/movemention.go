package refactor

import (
	"fmt"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/config"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var binaryExtensions = strings.Fields(".png .jpg .jpeg .gif .webp .ico .pdf .zip .gz .jar .woff .woff2 .ttf .mp4 .so .dll .exe")

// otherTexts yields the text files that are not markdown, and not declog's own.
func otherTexts(d *edit.Draft) iter.Seq2[string, string] {
	return func(yield func(file, text string) bool) {
		for _, file := range d.Paths() {
			if record.IsMarkdown(file) || config.IsOwnFile(file) || slices.Contains(binaryExtensions, strings.ToLower(path.Ext(file))) {
				continue
			}
			if text, err := d.Snapshot.Text(file); err == nil && utf8.ValidString(text) && !strings.Contains(text, "\x00") && !yield(file, text) {
				return
			}
		}
	}
}

// followPath deals with what still names a record's file or folder once its links are rewritten. Its path is
// rewritten in a comment, or in settings such as mkdocs.yml. Anything else is listed, as is a symbolic link to it.
func followPath(d *edit.Draft, r *index.Record, to string) {
	from := r.Form.Place(r.File.Path)
	stem := record.Stem(path.Base(from))
	if len(record.Words(stem)) == 0 || stem == r.Label || !strings.ContainsAny(stem, "-_") { // any text may have so plain a name
		if stem = path.Base(from); from != r.File.Path {
			stem = path.Join(path.Base(path.Dir(from)), stem)
		}
	}
	unique := !slices.ContainsFunc(d.Named(path.Base(r.File.Path)), func(file string) bool {
		return file != r.File.Path && path.Base(r.Form.Place(file)) == path.Base(from)
	})
	visit := func(file, text string) (edits []source.Edit) {
		for _, span := range pathsWith(text, stem) {
			written := span.In(text)
			newPath, isPath := movedPath(written, file, r, to, unique)
			switch ext := path.Ext(file); {
			case !record.IsMarkdown(file) && inMenu(d, file, span):
			case !isPath && strings.HasSuffix("/"+to, "/"+strings.TrimLeft(written, "./")): // it is the new path
			case isPath && !record.IsTestData(file) && (ext == ".yml" || ext == ".yaml" || ext == ".toml" ||
				slices.ContainsFunc(source.Comments(file, text), func(comment source.Span) bool { return comment.Covers(span) })):
				edits = append(edits, source.Edit{Span: span, New: newPath})
			default:
				leave(d, file, text, span, "may name the old file")
			}
		}
		return edits
	}
	changed := d.Changed()
	for file, text := range otherTexts(d) {
		if slices.Contains(changed, file) {
			text = d.Text(file)
		}
		d.Edit(file, visit(file, text)...)
	}
	for _, f := range d.Files() {
		if !f.Source && !f.Template && f.Unreadable == "" && !strings.Contains(to, stem) {
			visit(f.Path, d.Text(f.Path))
		}
	}
	for _, link := range d.Symlinks() {
		if text, _ := d.Snapshot.Text(link); text != "" && text == d.Original(r.File.Path) {
			d.Note("%s is a symbolic link to %s; point it at the new path by hand", link, r.File.Path)
		}
	}
}

// inMenu reports whether a span of a file is the path in an item of a site's menu, which has followed as a link.
func inMenu(d *edit.Draft, file string, span source.Span) bool {
	if f := d.File(file); f == nil || len(f.Links) == 0 {
		return false
	}
	doc, _ := d.Parse(file)
	l := doc.LinkAt(span.Start)
	return l != nil && l.Dest.Meets(span)
}

// pathsWith returns the paths and URLs of a text that have a name as a whole part.
func pathsWith(text, name string) (spans []source.Span) {
	inName := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }
	inPath := func(r rune) bool { return inName(r) || strings.ContainsRune("./:", r) }
	for at := 0; strings.Contains(text[at:], name); {
		start := at + strings.Index(text[at:], name)
		at = start + len(name)
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		if after, _ := utf8.DecodeRuneInString(text[at:]); inName(before) || inName(after) {
			continue
		}
		start, end := len(strings.TrimRightFunc(text[:start], inPath)), len(text)-len(strings.TrimLeftFunc(text[at:], inPath))
		at = start + len(strings.TrimRight(text[start:end], ".:"))
		spans = append(spans, source.Range(start, at))
	}
	return spans
}

// movedPath returns a path in a file as it must be written once a record is at a new place, and whether it
// certainly is the record's.
func movedPath(written, file string, r *index.Record, to string, unique bool) (string, bool) {
	from := r.Form.Place(r.File.Path)
	for _, old := range []string{r.File.Path, from} {
		tail := strings.TrimLeft(written, "./")
		exact := tail == old || path.Join(path.Dir(file), written) == old
		if !exact && (!unique || !strings.HasSuffix(old, "/"+tail)) {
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

// restem rewrites a record's file name where it is not a link's destination: in relations, in link text and in prose.
func restem(d *edit.Draft, r *index.Record, to string) {
	old, name := record.Stem(path.Base(r.File.Path)), record.Stem(path.Base(to))
	if old == name {
		return
	}
	files := map[string]bool{}
	for _, edge := range d.StatedOf(r) {
		files[edge.From.File.Path] = true
	}
	for _, f := range d.Linkers(r.File.Path) {
		files[f.Path] = true
	}
	listings := func(f *index.File) []source.Span {
		if f.Log != r.File.Log {
			return nil
		}
		return headerValues(d, f, old, path.Base(r.File.Path))
	}
	for _, f := range d.Files() {
		if f.Source || f.Template || f.Unreadable != "" {
			continue
		}
		// Any page may name the file in prose, and the index does not keep that.
		if text, err := d.Snapshot.Text(f.Path); err == nil && strings.Contains(text, old) {
			files[f.Path] = true
		}
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		doc, _ := d.Parse(file)
		edits := map[source.Span]string{}
		replaceIn := func(span source.Span) {
			if len(name) > len(old) && strings.Contains(span.In(doc.Text), name) { // "0001-poll-twice" has "0001-poll" in it
				return
			}
			if at := strings.LastIndex(strings.ToLower(span.In(doc.Text)), strings.ToLower(old)); at >= 0 && at+len(old) <= span.Len() {
				edits[source.Range(at, at+len(old)).Shift(span.Start)] = name
			}
		}
		for _, l := range doc.Links {
			// A stem that is just the id, or its number, names the record and not the file.
			namesFile := len(old) > 4 && (!strings.EqualFold(old, r.Label) || r.ID.Stem != "" || record.IsMarkdown(l.Label()))
			if d.Follow(&l) == r.File.Path && l.Kind == markdown.Inline && namesFile {
				replaceIn(l.TextSpan)
			}
		}
		for _, span := range listings(d.File(file)) {
			replaceIn(span)
		}
		if len(d.Named(path.Base(r.File.Path))) <= 1 {
			for _, span := range pathsInProse(doc, r.File.Path) {
				replaceIn(span)
			}
		}
		for _, from := range d.File(file).Records {
			if !slices.ContainsFunc(d.Current(from).Relations, func(rel record.Relation) bool { return rel.Target.Stem != "" }) {
				continue
			}
			now := d.InFull(from)
			for _, rel := range now.Relations {
				rel.Target.Span = now.InFile(rel.Target.Span)
				switch found, _ := d.Resolve(from, rel); {
				case rel.Target.Stem == "" || !slices.Equal(found, []*index.Record{r}):
				case style.IsOneWord(name):
					replaceIn(rel.Target.Span)
				default:
					maps.DeleteFunc(edits, func(span source.Span, _ string) bool { return rel.Target.Span.Covers(span) })
					edits[rel.Target.Span] = r.Label
				}
			}
		}
		d.Edit(file, editsOf(edits)...)
	}
}

var pathLike = lazy.Regexp(`[\pL\d_./:+-]+\.(?:md|markdown)\b`)

// pathsInProse returns where a document gives a file's path, or the end of it, outside links.
func pathsInProse(doc *markdown.Document, file string) (spans []source.Span) {
	for _, m := range pathLike().FindAllStringIndex(doc.Text, -1) {
		span := source.Range(m[0], m[1])
		isDestination := func(l markdown.Link) bool { return l.Dest.Meets(span) }
		if !strings.HasSuffix("/"+file, "/"+strings.TrimLeft(span.In(doc.Text), "./")) {
			continue
		}
		if !doc.InLink(span.Start) && !slices.ContainsFunc(doc.Links, isDestination) {
			spans = append(spans, span)
		}
	}
	return spans
}

func editsOf(replacements map[source.Span]string) (edits []source.Edit) {
	for span, text := range replacements {
		edits = append(edits, source.Edit{Span: span, New: text})
	}
	return edits
}

// headerValues returns where a file's front matter has one of some values, under a key that declog does not know.
func headerValues(d *edit.Draft, f *index.File, values ...string) (spans []source.Span) {
	headerScalars(d, f, values[0], func(_ []string, value string, span source.Span) {
		if slices.Contains(values, value) {
			spans = append(spans, span)
		}
	})
	return spans
}

const maxSkippedLinks = 10

// noteSkipped tells the user of the links that a draft, with its moves, breaks in pages
// that declog skips. Those pages are not declog's to change, and no check will report them.
func noteSkipped(d *edit.Draft, moves map[string]string) {
	changed := d.Changed()
	isBroken := func(l markdown.Link) bool {
		to := d.Follow(&l)
		if (relocation{paths: moves}).path(to) != to {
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
			if l.Checked() && (relocation{paths: moves}).path(file) == file && isBroken(l) {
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
