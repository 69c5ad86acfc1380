package edit

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A Plan makes a change in a draft.
type Plan func(*Draft) error

// A Draft is a change in the making. Each step sees the text that the steps before it left,
// while Snapshot goes on showing the workspace as it was. Files go by their old paths.
type Draft struct {
	index.Snapshot
	Today time.Time
	// Answer is the user's reply to a fix's prompt.
	Answer string

	files map[string]*draftFile
	notes []string
	meant []intent
	focus source.Location
}

type draftFile struct {
	File
	text string
	doc  *markdown.Document // of text, once asked for
	page record.Page
	// named is set when the user asked for this very file to change.
	named    bool
	excerpts map[*index.Record]*excerpt
}

func (f *draftFile) changed() bool { return f.Created || f.Edits != nil }

// apply adds sorted edits of the text to those that were made before. after is their result.
func (f *draftFile) apply(edits []source.Edit, after string) {
	if f.Edits != nil {
		edits = compose(f.Edits, edits, f.text)
	}
	f.text, f.Edits, f.doc = after, edits, nil
}

// A failure ends a plan from inside a step that has no error to return.
type failure struct{ error }

// Build runs a plan, and returns its change.
func Build(s index.Snapshot, today time.Time, answer string, plan Plan) (change Change, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			change, err = Change{}, cause.error
		default:
			change, err = Change{}, fmt.Errorf("internal error, so nothing was changed: %v", cause)
		}
	}()
	d := &Draft{Snapshot: s, Today: today, Answer: answer, files: map[string]*draftFile{}}
	d.Snapshot = s.Drafted(d.created)
	if err := plan(d); err != nil {
		return Change{}, err
	}
	d.verify()
	change = Change{Notes: d.notes, Focus: d.focus.Path, FocusOffset: d.focus.Span.Start}
	for _, name := range slices.Sorted(maps.Keys(d.files)) {
		f := d.files[name]
		if f.Created {
			f.Edits = []source.Edit{{New: f.text}}
		}
		if f.text != f.Before || f.Created || f.NewPath != f.Path {
			change.Files = append(change.Files, f.File)
		}
	}
	// A folder moves last, so that a file in it can be renamed first.
	slices.SortStableFunc(change.Files, func(a, b File) int { return len(a.holds) - len(b.holds) })
	return change, nil
}

// created returns a page that the draft has added, whose front matter may set its route, or nil.
func (d *Draft) created(file string) (doc *markdown.Document) {
	if f := d.files[file]; f != nil && f.Created && record.IsMarkdown(file) {
		doc, _ = d.Parse(file)
	}
	return doc
}

// Fail ends the plan with an error.
func (d *Draft) Fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

// Note leaves the user a remark.
func (d *Draft) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(d.notes, note) {
		d.notes = append(d.notes, note)
	}
}

// Focus names the place to show afterwards.
func (d *Draft) Focus(file string, offset int) {
	d.focus = source.Location{Path: file, Span: source.At(offset)}
}

func (d *Draft) open(file string) *draftFile {
	if d.files[file] == nil {
		text, err := d.Snapshot.Text(file)
		if err != nil {
			d.Fail("cannot read %s: %w", file, err)
		}
		d.files[file] = &draftFile{File: File{Path: file, NewPath: file, Before: text}, text: text, excerpts: map[*index.Record]*excerpt{}}
	}
	return d.files[file]
}

// Text returns a file's text as it now stands.
func (d *Draft) Text(file string) string { return d.open(file).text }

// Peek is Text for a search through many files. It keeps none of them, and one that cannot be read is no failure.
func (d *Draft) Peek(file string) (string, error) {
	if f := d.files[file]; f != nil {
		return f.text, nil
	}
	return d.Snapshot.Text(file)
}

// Original returns a file's text as the snapshot's spans describe it.
func (d *Draft) Original(file string) string { return d.open(file).Before }

// Parse returns a markdown file as it now stands.
func (d *Draft) Parse(file string) (*markdown.Document, record.Page) {
	f := d.open(file)
	if known := d.File(file); f.doc == nil && !f.changed() && known != nil && !known.Source {
		if reading, err := d.Read(known); err == nil {
			f.doc, f.page = reading.Doc, reading.Page
		}
	}
	if f.doc == nil {
		var err error
		if f.doc, f.page, err = d.ParseAs(file, f.text); err != nil {
			d.Fail("cannot change %s: %w", file, err)
		}
	}
	return f.doc, f.page
}

// ParseAs reads any text as if a file had it. With an error, the document and the page are empty.
func (d *Draft) ParseAs(file, text string) (*markdown.Document, record.Page, error) {
	doc, err := d.Snapshot.Parse(file, text)
	if err != nil {
		return doc, record.Page{}, err
	}
	return doc, d.Config().For(file).Vocabulary.ParseInFull(file, doc), nil
}

// Edit changes a file. The spans refer to Text, and each "\n" in new text becomes the file's own line end.
func (d *Draft) Edit(file string, edits ...source.Edit) {
	if len(edits) == 0 {
		return
	}
	f := d.open(file)
	if edits = d.permitted(f, source.SortEdits(edits)); len(edits) == 0 {
		return
	}
	if newline := source.Newline(f.text); newline != "\n" {
		for i := range edits {
			edits[i].New = strings.ReplaceAll(strings.ReplaceAll(edits[i].New, "\r\n", "\n"), "\n", newline)
		}
	}
	text, err := source.Apply(f.text, edits)
	if err != nil {
		d.Fail("cannot change %s: %w", file, err)
	}
	// Steps write front matter as YAML.
	kept, err := markdown.KeepTOML(f.text, text)
	if err != nil {
		d.Fail("cannot change %s: %w", file, err)
	} else if kept != text {
		edits = Between(file, f.text, kept).Edits
	}
	f.apply(edits, kept)
	if known := d.File(file); known != nil && known.Source && len(known.Links) > 0 {
		d.Parse(file) // a menu must stay valid
	}
}

// Rewrite gives a file a whole new text, even if it has conflict markers. It is for finishing a merge.
func (d *Draft) Rewrite(file, text string) {
	f := d.open(file)
	f.apply(Between(file, f.text, text).Edits, text)
}

// Replace is Edit for one span.
func (d *Draft) Replace(file string, span source.Span, text string) {
	d.Edit(file, source.Edit{Span: span, New: text})
}

// Insert is Edit for one offset.
func (d *Draft) Insert(file string, offset int, text string) {
	d.Replace(file, source.At(offset), text)
}

// Changed returns the files that the draft has created or edited.
func (d *Draft) Changed() (files []string) {
	for name, f := range d.files {
		if f.changed() {
			files = append(files, name)
		}
	}
	return files
}

// Exists reports whether a path is taken, on disk or by this draft.
func (d *Draft) Exists(file string) bool {
	exists, _ := d.Stat(file)
	return exists || d.files[file] != nil
}

// Create adds a file.
func (d *Draft) Create(file, text string) {
	d.reserve(file)
	d.files[file] = &draftFile{File: File{Path: file, NewPath: file, Created: true}, text: text}
}

// Rename moves a file or a folder, after all edits.
func (d *Draft) Rename(file, to string) {
	if file == to {
		return
	}
	if !filepath.IsLocal(filepath.FromSlash(file)) || strings.HasPrefix(to, file+"/") {
		d.Fail("%s cannot be moved to %s", file, to)
	}
	d.reserve(to)
	if _, isDir := d.Stat(file); isDir {
		holds := slices.DeleteFunc(slices.Clone(d.Paths()), func(other string) bool { return !source.Holds(file, other) })
		d.files[file] = &draftFile{File: File{Path: file, Folder: true, holds: holds}}
	}
	d.open(file).NewPath = to
}

// InGit reports whether a path is in a .git folder, where no change may reach.
func InGit(file string) bool { return strings.Contains("/"+strings.ToLower(file)+"/", "/.git/") }

// reserve fails unless a path is free for a new file.
func (d *Draft) reserve(file string) {
	if InGit(file) {
		d.Fail("%s is inside .git, where declog writes nothing", file)
	}
	if !filepath.IsLocal(filepath.FromSlash(file)) || path.Clean(file) != file {
		d.Fail("%s is outside the workspace; choose a path under its root", file)
	}
	taken := d.Exists(file)
	for _, f := range d.files {
		taken = taken || f.NewPath == file
	}
	if taken {
		d.Fail("%s already exists; choose another name", file)
	}
}
