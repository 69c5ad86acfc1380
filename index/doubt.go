package index

import (
	"path"
	"slices"
	"strings"

	"declog/index/internal/layout"
	"declog/index/internal/naming"
	"declog/index/record"
	"declog/index/source"
)

// A Doubt is why a file that is read as records may hold none.
type Doubt = layout.Doubt

// The doubts of a file, and those of a whole log.
const (
	Unlike = layout.Unlike
	Twin   = layout.Twin
	Weak   = layout.Weak
	Repeat = layout.Repeat
)

// Doubt returns what speaks against the file's records, or against its log, or 0.
func (f *File) Doubt() Doubt { return f.layout.Doubt }

// LeftOut returns why a file has no record though it looks as if it should, or "". It is "" for a translation or a note.
func (f *File) LeftOut() string {
	if f.layout.Repeats || len(f.Records) > 0 {
		return ""
	}
	return f.layout.LeftOut
}

// IsPage reports whether the file would be one record, if it were read.
func (f *File) IsPage() bool { return len(f.layout.Groups) > 0 && f.layout.Groups[0].Form.OwnsFile() }

// IsRepeat reports whether the file is a translation of a record, or a note on one.
func (f *File) IsRepeat() bool { return f.layout.Repeats }

// IsCopy reports whether the file is left out because it lies in a copy of another folder.
func (f *File) IsCopy() bool { return f.layout.Copy && len(f.Records) == 0 }

// IsGuess reports whether it is only a guess that the record is one.
func (r *Record) IsGuess() bool {
	return r.Source == record.Guessed || r.File.Doubt() != layout.NoDoubt
}

// NamedFor returns what a file or folder is named as a log of, or "". A guide or an assistant's instruction is none.
func NamedFor(place string) record.Kind {
	base, isFile := path.Base(place), record.IsMarkdown(place)
	words := record.Words(strings.ToLower(record.Stem(base)))
	switch {
	case naming.InToolkit(place) || naming.OfFolder(path.Dir(place)) == naming.Against || isFile && naming.IsFrontPage(place):
	case slices.Contains(words, "questions") && !slices.Contains(words, "asked"):
		return record.Question
	case naming.Of(base) >= naming.Strong:
		return record.Decision
	}
	return ""
}

// Suppose returns the records that would be read in a file or folder if the configuration had another text.
func (s Snapshot) Suppose(configuration, place string) (records []*Record) {
	trial := &state{options: s.state.options, config: s.state.config.Supposing(configuration, s.state.options.Rules), tree: s.state.tree, files: map[string]*File{}}
	paths := []string{place}
	if !record.IsMarkdown(place) {
		paths = slices.Sorted(s.Indexed())
	}
	var all []*File
	for _, file := range paths {
		if !source.Holds(place, file) || !record.IsMarkdown(file) {
			continue
		}
		if text, err := s.Text(file); err == nil {
			trial.files[file], _ = trial.parse(file, text, nil)
			all = append(all, trial.files[file])
		}
	}
	trial.arrange(all)
	for _, f := range all {
		records = append(records, f.Records...)
	}
	return records
}
