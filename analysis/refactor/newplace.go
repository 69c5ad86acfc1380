package refactor

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// This file finds the place of a new record: a file of its own, or a spot among others.

// homeOf returns the file or folder that a new record is meant for, or "": the one named, that of the
// record that it supersedes or amends, or the one that pairs with its question's.
func homeOf(d *edit.Draft, spec Spec, series *index.Series) string {
	if spec.Log != "" && spec.Log != series.Log.Path {
		return spec.Log
	}
	for _, old := range spec.changes() {
		if old.Series == series && !old.Form.OwnsFile() {
			return old.File.Path
		}
	}
	for _, q := range spec.Resolves {
		for _, r := range d.Members(series) {
			if topic := record.Stem(path.Base(r.File.Path)); !r.Form.OwnsFile() && strings.Contains(path.Base(q.File.Path), topic) {
				return r.File.Path
			}
		}
	}
	return spec.Log
}

var firstFiles = map[record.Kind]string{record.Decision: "decisions.md", record.Question: "questions.md", record.Rejected: "rejected.md"}

func (w writer) place() (r *index.Record) {
	d := w.d
	if w.shape.Form.OwnsFile() {
		file := w.fileName()
		text := w.render(file) + "\n"
		if len(w.shape.Recent) > 0 {
			text = strings.ReplaceAll(text, "\n", source.Newline(d.Original(w.shape.Recent[0].File.Path)))
		}
		d.Create(file, text)
		return w.adopt(file, 0)
	}
	file := w.sharedFile()
	if !d.Exists(file) {
		d.Create(file, "# "+titleOf(file)+"\n")
	}
	restructure(d, []string{file}, func() { r = w.adopt(file, w.insert(file)) })
	return r
}

// sharedFile returns the file for a record that has none of its own.
func (w writer) sharedFile() string {
	switch home, recent := homeOf(w.d, w.spec, w.series), w.shape.Recent; {
	case record.IsMarkdown(home):
		return home
	case len(recent) > 0:
		if len(FilesOf(w.d.Snapshot, w.series)) > 1 {
			w.d.Note("it is in %s, beside the newest record; choose another file with --log FILE", recent[0].File.Path)
		}
		return recent[0].File.Path
	case record.IsMarkdown(w.series.Dir):
		return w.series.Dir
	}
	return path.Join(w.series.Dir, firstFiles[w.series.Kind()])
}

// FilesOf returns the files among which a series shares out its records, unless each has its own.
func FilesOf(s index.Snapshot, series *index.Series) (files []string) {
	for _, r := range s.Members(series) {
		if !r.Form.OwnsFile() {
			files = append(files, r.File.Path)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// insert writes the record at the end of a file's records that has the newest, and returns its offset.
func (w writer) insert(file string) int {
	doc, page := w.d.Parse(file)
	var run []*record.Record
	for i := range page.Records {
		if r := &page.Records[i]; r.ID.Prefix == w.series.Prefix && r.Form == w.shape.Form {
			run = append(run, r)
		}
	}
	at, before, after := style.End(doc.Text), "\n\n", ""
	var like *record.Record
	switch {
	case len(run) == 0:
	case shape.NewestFirst(run):
		like = run[0]
		at, before, after = Extent(doc, like).Start, "", separator(doc, run)
	default:
		like = run[len(run)-1]
		at, before = Extent(doc, like).End, separator(doc, run)
	}
	var text string
	switch {
	case !w.shape.Form.HasColumns():
		text = w.render(file)
	case like != nil:
		text = w.row(doc, like)
	default: // the file needs the table too
		model := w.d.InFull(w.shape.Recent[0])
		head := markdown.TableHead(model.Doc.Text, model.Doc.BlocksIn(model.Span)[0].Span.Start)
		before, text = before+head.In(model.Doc.Text)+"\n", w.row(model.Doc, model.Record)
	}
	w.d.Insert(file, at, before+text+after)
	return at + len(strings.ReplaceAll(strings.ReplaceAll(before, "\r\n", "\n"), "\n", source.Newline(doc.Text)))
}

func (w writer) fileName() string {
	layout, facts, dir := w.shape.Layout(), w.facts, w.series.Dir
	facts.Date = facts.Day.Format(time.DateOnly)
	if len(w.shape.Recent) == 0 {
		name := shape.Pattern("{number:4}-{slug}")
		if len(w.series.Log.Series) > 0 || w.series.Kind() == record.RFC || w.spec.RFC != nil {
			name = shape.Pattern(w.series.Kind()) + "-" + name
		}
		return path.Join(dir, cmp.Or(layout.Name, name).Fill(facts)+".md")
	}
	like := w.shape.Recent[0]
	place := like.Form.Place(like.File.Path)
	switch log := w.spec.Log; {
	case log != "" && !record.IsMarkdown(log) && (!like.Filed || log != w.series.Dir):
		dir = log
	case like.Filed:
		dir = w.firstFolder()
	default:
		dir = path.Dir(place)
	}
	extension := strings.TrimPrefix(path.Base(place), record.NameOf(like.File.Path).Stem)
	return like.Form.FileAt(path.Join(dir, layout.Name.Fill(facts)+extension), like.File.Path)
}

// slugLike returns a title as the words of a file's name.
func slugLike(title string, layout *shape.Layout) string {
	slug := cmp.Or(fileSlug(title), "untitled")
	if record.IsTemplateName("0001-" + slug) {
		slug = "about-the-" + slug
	}
	words := strings.Split(slug, "-")
	for i := 0; layout.Capitals && i < len(words); i++ {
		words[i] = shape.Capital(words[i])
	}
	return strings.Join(words, cmp.Or(layout.Joint, "-"))
}

// adopt returns the record that was just written at an offset, as the index will see it.
func (w writer) adopt(file string, offset int) *index.Record {
	_, page := w.d.Parse(file)
	for i := range page.Records {
		r := &page.Records[i]
		if r.Form.OwnsFile() != w.shape.Form.OwnsFile() {
			continue
		}
		if r.Form.OwnsFile() {
			r = r.Identified(file, w.series.Prefix, len(w.shape.Recent) > 0 && w.shape.Recent[0].IsNamed())
		}
		if r.Form.OwnsFile() || r.Span.Start == offset {
			adopted := *r
			adopted.Title = w.spec.Title
			return &index.Record{Record: &adopted, File: &index.File{Path: file, Log: w.series.Log}, Series: w.series}
		}
	}
	w.d.Fail("a record written to %s would not be read as one; give it another title or place", file)
	return nil
}

// noteOtherLists names the front pages that link to each of the newest records, and that have no index to add one to.
func (w writer) noteOtherLists(r *index.Record) {
	const enough = 3
	if len(w.shape.Recent) < enough || !r.Form.OwnsFile() {
		return
	}
	for _, f := range w.d.Select(index.NamedAsFrontPage) {
		lacks := func(peer *index.Record) bool {
			name := path.Base(peer.Form.Place(peer.File.Path))
			return !slices.ContainsFunc(f.Links, func(l markdown.Link) bool { return strings.Contains(l.Target, name) })
		}
		if !slices.ContainsFunc(w.shape.Recent[:enough], lacks) && !slices.Contains(w.d.Changed(), f.Path) && f.Generated == nil {
			w.d.Note("%s links to the newest records; add %s to it by hand, if it belongs there", f.Path, r.Label)
		}
	}
}
