package refactor

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/config"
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
