package index

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"log/slog"
	"path"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"declog/index/config"
	"declog/index/internal/layout"
	"declog/index/internal/link"
	"declog/index/internal/naming"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// A File is the summary of a markdown file, or of a source file that concerns a log.
type File struct {
	Path string // from the root, with slashes
	markdown.Outline
	Log      *Log // nil outside any log
	Records  []*Record
	Mentions []record.Mention
	Listings []record.Listing
	Problems []markdown.Problem // in its front matter
	Template bool
	Source   bool // not markdown: only its mentions, and any menu in it, are known
	Named    bool // by the user, so that it is checked even outside a log

	// Unreadable is why the file must not be rewritten, if it must not.
	Unreadable string
	// Garbled is set when its summary cannot be trusted either.
	Garbled bool

	candidates []record.Record
	layout     layout.File
	hash       uint64
	prompt     record.Digest // of its Decision, if it is a template
	wikiName   *wikiName
	page       *link.Page // nil if it would hold only the name of the file
	brackets   *brackets
}

// A Record is a record in its place in a log.
type Record struct {
	*record.Record
	File   *File
	Series *Series
	// Prompted is set when its Decision is still its template's. It then has no Summary.
	Prompted bool
}

// IsNamed reports whether the record has neither a number nor a dated file, so that only its name identifies it.
func (r *Record) IsNamed() bool {
	return r.ID.Stem != "" && (!r.Form.OwnsFile() || !record.NameOf(r.File.Path).IsDate())
}

// Location returns where the record is named.
func (r *Record) Location() source.Location {
	return source.Location{Path: r.File.Path, Span: r.Name()}
}

// RecordAt returns the record that holds an offset, or nil.
func (f *File) RecordAt(offset int) *Record {
	i, _ := slices.BinarySearchFunc(f.Records, offset, func(r *Record, offset int) int { return r.Span.End - offset - 1 })
	switch {
	case i < len(f.Records) && f.Records[i].Span.Has(offset):
		return f.Records[i]
	case i > 0 && f.Records[i-1].Span.End == offset: // a cursor at the end of a row or of the file
		return f.Records[i-1]
	}
	return nil
}

// hasOwnSections reports whether the file has a heading, other than its title, that no record could hold.
func (f *File) hasOwnSections() bool {
	inside := 0
	for i, h := range f.Headings {
		for inside < len(f.candidates) && f.candidates[inside].Span.End <= h.Span.Start {
			inside++
		}
		if isTitle := i == 0 && len(f.candidates) > 0; !isTitle && (inside == len(f.candidates) || !f.candidates[inside].Span.Has(h.Span.Start)) {
			return true
		}
	}
	return false
}

// Whole returns the record that is the whole file, or nil.
func (f *File) Whole() *Record {
	if len(f.Records) == 1 && f.Records[0].Form.OwnsFile() {
		return f.Records[0]
	}
	return nil
}

// Location returns a span of the file as a location.
func (f *File) Location(span source.Span) source.Location {
	return source.Location{Path: f.Path, Span: span}
}

// Digest returns a number that changes with the file's text.
func (f *File) Digest() uint64 { return f.hash }

// IsChangelog reports whether the file tells history, in which old decisions rightly appear.
func (f *File) IsChangelog() bool { return !f.Source && naming.IsChangelog(f.Path) }

// NamedAsText reports whether the file's name promises text, as that of an image does not.
func (f *File) NamedAsText() bool {
	return !f.Source || isSource(f.Path) || slices.Contains([]string{".json", ".jsonl", ".txt"}, path.Ext(f.Path))
}

// NamedAsLog reports whether the file's path suggests a log, whatever is in it.
func (f *File) NamedAsLog() bool { return naming.InLog(f.Path) }

var seed = maphash.MakeSeed()

// load reads and parses a file. It returns nil if the file is gone.
func (s *state) load(file string) *File {
	text, encoded, err := s.read(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	f, doc := s.parse(file, text, nil)
	if doc != nil {
		doc.Release()
	}
	var pathError *fs.PathError
	switch {
	case errors.As(err, &pathError):
		f.Unreadable, f.Garbled = pathError.Err.Error(), true
	case err != nil:
		f.Unreadable, f.Garbled = err.Error(), true
	case encoded && f.Unreadable == "":
		f.Unreadable = "it is UTF-16, not UTF-8"
	}
	return f
}

// read returns a file's text, and whether that differs from its bytes.
func (s *state) read(file string) (text string, encoded bool, err error) {
	raw, err := s.options.Source.Read(file, markdown.MaxSize)
	if err != nil || raw == "" || raw[0] < 0xFE { // no BOM of UTF-16
		return raw, false, err
	}
	text, _, err = transform.String(unicode.BOMOverride(transform.Nop), raw)
	return text, true, err
}

// parse returns the summary of a text and, if that is markdown, its document. old, an
// earlier document of the file, may spare some of the work.
func (s *state) parse(file, text string, old *markdown.Document) (f *File, doc *markdown.Document) {
	blank := func() *File {
		return &File{Path: file, Source: !record.IsMarkdown(file), Named: slices.Contains(s.options.Named, file), hash: maphash.String(seed, text), layout: layout.File{Path: file}}
	}
	f = blank()
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("parsing failed", "file", file, "cause", cause, "stack", string(debug.Stack()))
			f, doc = blank(), nil
			f.Unreadable, f.Garbled = fmt.Sprintf("parsing it failed, which is a fault in declog: %v", cause), true
		}
	}()
	if binary := strings.IndexByte(text, 0) >= 0; !utf8.ValidString(text) {
		// Code in an older encoding can still be searched, as ids and most patterns are ASCII.
		f.Unreadable, f.Garbled = "it is not valid UTF-8", binary || !f.Source
	} else if binary {
		f.Unreadable, f.Garbled = "it holds NUL bytes, as binary data and UTF-16 without a BOM do", true
	}
	if f.Source {
		if !f.Garbled && len(text) <= markdown.MaxSize && !config.IsOwnFile(file) {
			f.Mentions = record.CodeMentions(file, text)
			s.readMenu(f, text)
		}
		return f, nil
	}
	doc, err := markdown.Reparse(old, file, text)
	f.brackets = s.readBrackets(file, doc)
	page := s.config.For(file).Vocabulary.Parse(file, doc)
	if doc.Conflicts != nil {
		err = markdown.ErrConflict
	}
	if err = cmp.Or(err, page.Excess); err != nil && !f.Garbled {
		f.Unreadable, f.Garbled = err.Error(), true
	}
	f.Outline, f.Problems = doc.Outline, doc.Header.Problems
	f.candidates, f.Mentions, f.Listings, f.Template = page.Records, page.Mentions, page.Listings, page.Template
	f.prompt = page.Prompt
	f.layout.Groups, f.wikiName = groupsOf(file, f.candidates), s.nameInWiki(file, text)
	if len(s.dialects) > 1 || f.brackets != nil || len(link.Aliases(doc)) > 0 {
		f.page = s.dialects.Page(file, doc)
	}
	return f, doc
}

// addresses returns those under which a site or a wiki would have the file.
func (f *File) addresses() []link.Address {
	if f.page == nil && !f.Source {
		return []link.Address{{Dialect: wikiDialect, Name: link.WikiName(f.Path)}}
	}
	return f.page.Addresses()
}

// groupsOf gives a file's shape. While that stays the same, an edit moves no file between logs.
func groupsOf(file string, candidates []record.Record) (groups []layout.Group) {
	var votes [][record.Certain + 1]int
	for i := range candidates {
		r := &candidates[i]
		n := groupIndex(groups, r)
		if n < 0 {
			n, votes = len(groups), append(votes, [record.Certain + 1]int{})
			groups = append(groups, groupOf(file, r))
		} else {
			groups[n].Several = true
		}
		if r.Form.OwnsFile() {
			groups[n].First = r.ID.Number
		} else if r.ID.Number <= 1 {
			groups[n].First = 1
		}
		for e := record.Empty; e <= r.Evidence; e++ {
			votes[n][e]++
		}
	}
	for n := range groups {
		for e := record.Empty; e <= record.Certain && 2*votes[n][e] >= votes[n][record.Empty]; e++ {
			groups[n].Evidence = e
		}
	}
	return groups
}

func groupOf(file string, r *record.Record) layout.Group {
	g := layout.Group{Prefix: r.ID.Prefix, Kind: r.Kind(), Form: r.Form, Unprefixed: r.Unprefixed, Filed: r.Filed}
	g.Described = r.Form.OwnsFile() && r.ID.Stem != "" && r.Status.Meaning != "" && r.Date.Found()
	switch name := record.NameOf(file); {
	case r.ID.Stem == "":
		g.SureNumber = name.IsSureNumber() || !name.IsNumber()
	case r.Form.OwnsFile() && name.IsDate():
		g.Identity = layout.Dated
	default:
		g.Identity = layout.Named
	}
	return g
}

func groupIndex(groups []layout.Group, r *record.Record) int {
	return slices.IndexFunc(groups, func(g layout.Group) bool {
		return g.Form == r.Form && (g.Form.OwnsFile() || g.Prefix == r.ID.Prefix)
	})
}

// A Reading is a file parsed in full, so that its records have their parts.
type Reading struct {
	Doc *markdown.Document
	record.Page

	file *File
}

// Read parses a file in full. The last reading is kept, since callers go file by file.
func (s Snapshot) Read(f *File) (*Reading, error) {
	last := Memo(s, (*Reading)(nil), func() *atomic.Pointer[Reading] { return new(atomic.Pointer[Reading]) })
	if known := last.Load(); known != nil && known.file == f {
		s.Watch(f.Path)
		return known, nil
	}
	doc, err := s.Document(f)
	if err != nil {
		return nil, err
	}
	reading := &Reading{doc, s.Config().For(f.Path).Vocabulary.ParseInFull(f.Path, doc), f}
	last.Store(reading)
	return reading, nil
}

// InFull returns a record of the file with its parts.
func (reading *Reading) InFull(r *Record) *Record {
	i, _ := slices.BinarySearchFunc(reading.Records, r.Span.Start, func(other record.Record, start int) int { return other.Span.Start - start })
	full := *r.Record
	full.TitleSpan, full.Parts = reading.Records[i].TitleSpan, reading.Records[i].Parts
	return &Record{&full, r.File, r.Series, r.Prompted}
}

// Lasting returns a view that may be kept in a Memo, since it belongs to no one reader.
func (s Snapshot) Lasting() Snapshot { return Snapshot{state: s.state, brief: s.brief} }

// Parsed returns the file's records as package record has them.
func (f *File) Parsed() []*record.Record {
	list := make([]*record.Record, len(f.Records))
	for i, r := range f.Records {
		list[i] = r.Record
	}
	return list
}
