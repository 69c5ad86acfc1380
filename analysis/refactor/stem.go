package refactor

import (
	"maps"
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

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
			for _, claim := range d.Current(from).Relations {
				switch found, _ := d.Resolve(from, claim); {
				case claim.Target.Stem == "" || !slices.Equal(found, []*index.Record{r}):
				case style.IsOneWord(name):
					replaceIn(claim.Target.Span)
				default:
					maps.DeleteFunc(edits, func(span source.Span, _ string) bool { return claim.Target.Span.Covers(span) })
					edits[claim.Target.Span] = r.Label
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
