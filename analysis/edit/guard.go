package edit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Regenerate returns the note for a generated page that was left as it is.
func Regenerate(file string) string {
	return file + " is generated, so it is left as it is; regenerate it"
}

// Permit lets the draft change a file's generated text, because the user named that file.
func (d *Draft) Permit(file string) { d.open(file).named = true }

// permitted returns the edits that may be made to a file. It fails if the file must not be written at all.
func (d *Draft) permitted(f *draftFile, edits []source.Edit) []source.Edit {
	known := cmp.Or(d.File(f.Path), d.Page(f.Path))
	switch {
	case f.Created:
		return edits
	case !record.IsMarkdown(f.Path) && markdown.FindConflicts(f.Before, func(int) bool { return false }) != nil:
		d.Fail("cannot change %s: %w", f.Path, markdown.ErrConflict)
	case known != nil && known.Unreadable != "":
		d.Fail("cannot change %s: %s", f.Path, known.Unreadable)
	}
	if known == nil || known.Generated == nil || f.named {
		return edits
	}
	doc, _ := d.Parse(f.Path)
	kept := slices.DeleteFunc(slices.Clone(edits), func(e source.Edit) bool { return doc.IsGenerated(e.Span) })
	if len(kept) == len(edits) {
		return edits
	}
	if slices.ContainsFunc(known.Records, func(r *index.Record) bool { return known.IsGenerated(r.Heading) }) {
		d.Fail("cannot change %s: it is generated; change its source, and regenerate it", f.Path)
	}
	d.Note("%s", Regenerate(f.Path))
	// Where text is added or removed it may be moving, and half of a move would lose it.
	if slices.ContainsFunc(edits, func(e source.Edit) bool { return e.New == "" || e.Span.Len() == 0 }) {
		return nil
	}
	return kept
}

// An intent is one thing that a record is meant to say.
type intent struct {
	r           *index.Record
	topic, what string
	holds       func(*record.Record) bool
}

// Mean notes what a record must say when the plan is done, in place of anything that was meant of that topic before.
// what completes "would not be read as".
func (d *Draft) Mean(r *index.Record, topic, what string, holds func(now *record.Record) bool) {
	d.meant = slices.DeleteFunc(d.meant, func(earlier intent) bool { return earlier.r == r && earlier.topic == topic })
	d.meant = append(d.meant, intent{r, topic, what, holds})
}

// verify is the one check of what a plan writes into records. It reads the result, and fails unless each record
// says what was meant, and the others in its file say what they did before.
func (d *Draft) verify() {
	subjects, files := map[*index.Record]bool{}, map[string]bool{}
	for _, meant := range d.meant {
		if subjects[meant.r] = true; !meant.holds(d.Current(meant.r)) {
			d.Fail("%s would not be read as %s, so nothing was written; say it by hand in %s", meant.r.Label, meant.what, meant.r.File.Path)
		}
		if d.excerpt(meant.r) == nil { // or that has shown the others to be unaltered
			files[meant.r.File.Path] = true
		}
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if f := d.File(file); f != nil && f.Whole() == nil {
			d.verifyOthers(f, subjects)
		}
	}
}

// facts are what a change to one record must not alter in another.
type facts struct {
	title, owner string
	meaning      record.Meaning
	relations    int
	dated        bool
}

func factsOf(r *record.Record) facts {
	title, _, _ := strings.Cut(r.Title, "](") // a link in it may have followed a heading
	return facts{title, r.Owner, r.Status.Meaning, len(r.Relations), r.Date.Found()}
}

func (d *Draft) verifyOthers(f *index.File, subjects map[*index.Record]bool) {
	_, page := d.Parse(f.Path)
	now := map[facts]int{}
	for i := range page.Records {
		now[factsOf(&page.Records[i])]++
	}
	for _, r := range f.Records {
		if was := factsOf(r.Record); !subjects[r] {
			if now[was]--; now[was] < 0 {
				d.Fail("the change would alter how %s is read, so nothing was written; make it by hand in %s", r.Label, f.Path)
			}
		}
	}
}
