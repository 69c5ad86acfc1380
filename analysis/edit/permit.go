package edit

import (
	"cmp"
	"slices"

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
