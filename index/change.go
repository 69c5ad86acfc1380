package index

import (
	"hash/maphash"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"declog/index/internal/layout"
	"declog/index/record"
	"declog/index/source"
)

// A Dependency is the key of one thing that can be read from a snapshot, such as one anchor of one file.
// A reader needs to run again only when a change names a key that it read.
type Dependency uint64

// DependencyBits is how many low bits a Dependency uses, which leaves a reader room to store a tag with it.
const DependencyBits = 58

// Changes are what happened to a workspace since they were last taken.
type Changes struct {
	All   bool            // anything may have changed
	Files map[string]bool // changed, created or removed
	Keys  map[Dependency]bool
}

func newChanges() Changes { return Changes{Files: map[string]bool{}, Keys: map[Dependency]bool{}} }

type topic uint8

const (
	aboutText      topic = iota // any byte of a file
	aboutFile                   // whether a file is there, in a log, and legible
	aboutAnchor                 // one anchor, and the record that holds it
	aboutAnchors                // all the anchors of a file
	aboutSlug                   // one anchor in any file
	aboutNumber                 // the records with a number
	aboutStem                   // the records with a file name
	aboutRelations              // the relations that name something
	aboutMembers                // the ids, titles and statuses of a log
	aboutSections               // the headings of a log that are outside its records
	aboutWikiName               // the documents of a wiki that have a project and an id
	aboutAddress                // the page that a site or a wiki has at an address
	aboutRecords                // all that decides where any relation leads
	aboutHabits
	aboutDisk // which paths exist, and the files that are not indexed
)

func keyOf(t topic, a, b string, n int) Dependency {
	const odd = 0x9e3779b97f4a7c15
	return Dependency(((maphash.String(seed, a)*odd+maphash.String(seed, b))*odd+uint64(n))*odd+uint64(t)) & (1<<DependencyBits - 1)
}

// relationKey returns the key of what a relation names. It uses only the relation's text, so it holds whether or not that record exists.
func relationKey(ref record.Ref) Dependency {
	id := ref.ID
	if ref.Link != nil {
		var ok bool
		if id, ok = record.LinkedID(ref.Link); !ok {
			return keyOf(aboutRelations, norm.NFC.String(ref.Link.Literal()), "", 0)
		}
	}
	return keyOf(aboutRelations, id.Stem, "", id.Number)
}

// minusOne is -1 in the wrapping arithmetic of digests.
const minusOne = ^uint64(0)

// addHashes adds (sign 1) or subtracts (minusOne) a hash for each dependency on the file.
// Dependencies whose old and new hashes don't cancel have changed.
func (f *File) addHashes(sum map[Dependency]uint64, sign uint64) {
	if f == nil {
		return
	}
	note := func(key Dependency, digest uint64) { sum[key] += sign * (digest | 1) }
	type standing struct {
		log     string
		garbled bool
	}
	note(keyOf(aboutText, f.Path, "", 0), f.hash)
	note(keyOf(aboutFile, f.Path, "", 0), maphash.Comparable(seed, standing{f.layout.Log, f.Garbled}))
	all := maphash.Comparable(seed, standing{f.Path, f.Garbled}) + f.page.HashAnchors(seed)
	if name := f.wikiName; name != nil {
		note(keyOf(aboutWikiName, name.Project, name.ID, 0), maphash.String(seed, f.Path))
	}
	for _, address := range f.addresses() {
		digest := maphash.String(seed, f.Path)
		all += digest * (maphash.Comparable(seed, address) | 1)
		note(keyOf(aboutAddress, address.Name, "", address.Dialect), digest)
		note(keyOf(aboutFile, f.Path, "", 0), digest*3+maphash.Comparable(seed, address)<<1)
	}
	note(keyOf(aboutAnchors, f.Path, "", 0), f.page.HashAnchors(seed))
	digests := make(map[*Record]uint64, len(f.Records))
	for _, r := range f.Records {
		digest := r.digest()
		digests[r], all = digest, all+digest*(maphash.String(seed, r.Title)|1)
		note(keyOf(aboutNumber, r.ID.Stem, "", r.ID.Number), digest)
		note(keyOf(aboutMembers, f.Log.Path, "", 0), digest*3+maphash.String(seed, r.Title)<<1)
		if n, ok := r.FieldNumber(); ok {
			note(keyOf(aboutNumber, "", "", n), digest)
		}
		if r.Form.OwnsFile() {
			note(keyOf(aboutStem, stemOf(f.Path), "", 0), digest)
			note(keyOf(aboutAnchor, f.Path, "", 0), digest)
		}
		for i := range r.Relations {
			for _, key := range relationKeysOf(r, &r.Relations[i]) {
				note(key, digest)
			}
		}
	}
	for name, offset := range f.Anchors() {
		place := maphash.String(seed, name)*3 + maphash.String(seed, f.Path)<<1
		if r := f.RecordAt(offset); r != nil && !r.Form.OwnsFile() {
			note(keyOf(aboutAnchor, f.Path, name, 0), digests[r])
			all += digests[r] * (place | 1)
		} else if r == nil {
			note(keyOf(aboutSections, f.layout.Log, "", 0), place)
		}
		note(keyOf(aboutAnchor, f.Path, name, 0), place)
		note(keyOf(aboutAnchors, f.Path, "", 0), place)
		note(keyOf(aboutSlug, name, "", 0), place)
		all += place
	}
	note(keyOf(aboutRecords, "", "", 0), all)
}

// digest covers what a rule may read of a record in another file without watching that file.
func (r *Record) digest() uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	write := func(parts ...string) {
		for _, part := range parts {
			maphash.WriteComparable(&h, part)
		}
	}
	write(r.File.Path, r.Series.Dir, r.ID.Prefix, r.Label, r.Slug, r.Status.Text)
	date := r.Date
	date.Span = source.Span{} // which moves with the text above it
	maphash.WriteComparable(&h, date)
	for _, relation := range r.Relations {
		write(string(relation.Type), relation.Target.Written)
		maphash.WriteComparable(&h, relation.Partial)
		maphash.WriteComparable(&h, relation.Source)
	}
	maphash.WriteComparable(&h, [...]record.Source{r.Source, r.Status.Source, record.Source(r.File.layout.Doubt)})
	for _, address := range r.File.addresses() {
		write(address.Name)
	}
	return h.Sum64()
}

// apply puts files in place of those at their paths, nil for one that is gone, and notes what changed.
func (s *state) apply(batch map[string]*File, changes *Changes) {
	defer s.memo.Clear()
	sum, reshaped := map[Dependency]uint64{}, false
	habits, claims := s.habitsByPlace(), s.claimsDigest()
	for file, f := range batch {
		old := s.files[file]
		if unchanged(old, f) {
			if f != nil && f.Source { // it may have been opened or closed, which decides whether citations count
				changes.Files[file] = true
			}
			delete(batch, file)
			continue
		}
		changes.Files[file] = true
		changes.All = changes.All || old.promptOrNone() != f.promptOrNone()
		old.addHashes(sum, 1)
		if old != nil {
			s.byContent.update(old, absent)
			s.removeRecords(old)
			delete(s.files, file)
		}
		if f != nil {
			s.files[file] = f
			s.byContent.update(f, present)
		}
		if old == nil || f == nil {
			sum[keyOf(aboutDisk, "", "", 0)] = 1
			reshaped = reshaped || record.IsMarkdown(file)
		} else if slices.Equal(old.layout.Groups, f.layout.Groups) && old.Garbled == f.Garbled && old.prompt == f.prompt {
			f.Log, f.layout = old.Log, old.layout
			s.addRecords(f)
		} else {
			reshaped = true
		}
	}
	if reshaped {
		changes.All = s.rearrange(batch) || changes.All
	}
	for _, f := range batch {
		f.addHashes(sum, minusOne)
		if f != nil && f.Log != nil && !reshaped {
			for _, series := range f.Log.Series {
				s.logs.habits[series] = series.habits()
			}
		}
	}
	if !maps.EqualFunc(habits, s.habitsByPlace(), Habits.equal) {
		sum[keyOf(aboutHabits, "", "", 0)] = 1
	}
	for key, left := range sum {
		if left != 0 {
			changes.Keys[key] = true
		}
	}
	if claims != s.claimsDigest() {
		s.dropCode()
		s.code.claims++
		changes.All = true
	}
	if again := s.rereadBrackets(); len(again) > 0 {
		s.apply(again, changes)
	}
}

func (f *File) promptOrNone() record.Digest {
	if f == nil {
		return 0
	}
	return f.prompt
}

func unchanged(old, f *File) bool {
	if old == nil || f == nil {
		return old == f
	}
	return old.hash == f.hash && old.Unreadable == f.Unreadable && old.brackets.readAs(f.brackets)
}

// rearrange calls arrange, and reports whether that changed the logs, or the place of a file outside the batch.
func (s *state) rearrange(batch map[string]*File) bool {
	before := make(map[*File]layout.File, len(s.files))
	for file, f := range s.files {
		if batch[file] == nil {
			before[f] = f.layout
		}
	}
	outline := func() (list []string) {
		for _, log := range s.logs.all {
			list = append(list, log.Path, string(rune(log.Doubt)))
			for _, series := range log.Series {
				list = append(list, series.Dir, series.Prefix)
			}
		}
		return append(list, slices.Sorted(maps.Keys(s.logs.folders))...)
	}
	logs := outline()
	s.arrange(slices.Collect(maps.Values(s.files)))
	for f, was := range before {
		if f.layout.Log != was.Log || f.layout.Unnumbered != was.Unnumbered || f.layout.Doubt != was.Doubt || f.layout.LeftOut != was.LeftOut || !slices.Equal(f.layout.Series, was.Series) {
			return true
		}
	}
	return !slices.Equal(logs, outline())
}

type placedHabits = map[layout.Series]Habits

func (s *state) habitsByPlace() placedHabits {
	placed := make(placedHabits, len(s.logs.series))
	for key, series := range s.logs.series {
		placed[key] = s.logs.habits[series]
	}
	// Whether a log has illegible files is read with its habits.
	for _, log := range s.logs.all {
		if log.garbled > 0 {
			placed[layout.Series{Log: log.Path}] = Habits{}
		}
	}
	return placed
}

func (s *state) claimsDigest() uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	for _, r := range s.byRecord.checking {
		for _, claim := range r.Claims {
			for _, parts := range [...][]string{{r.File.Path, r.Label, string(claim.Key), claim.Pattern, claim.Unclear}, claim.Globs, claim.Except} {
				for _, part := range parts {
					maphash.WriteComparable(&h, part)
				}
				maphash.WriteComparable(&h, len(parts))
			}
		}
	}
	return h.Sum64()
}
