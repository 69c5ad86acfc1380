package doubt

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
)

// This file asks about what looks like records, and was not read.

// isUnreadFolder asks about a folder of pages of which none was read, if it is named as a log or they are numbered as one.
func (a asker) isUnreadFolder() *Doubt {
	f := a.file
	if len(f.Records) > 0 || f.Template {
		return nil
	}
	place, form := record.PlaceOf(f.Path), record.WholeFile
	if place != f.Path && path.Dir(place) != "." && record.NameOf(f.Path).End > 0 {
		form = record.Folder
	} else if place = f.Path; index.NamedAsFrontPage(f.Path) {
		return nil
	}
	if f.Log != nil {
		if d := a.isMissingFromLog(); d != nil || index.NamedFor(path.Dir(place)) != record.Question {
			return d
		}
	}
	dir := path.Dir(place)
	kind := index.NamedFor(dir)
	if kind == "" && (f.LeftOut() == "" || !record.NameOf(f.Path).IsSureNumber()) || a.Config().LogAt(dir) != nil || f.IsCopy() {
		return nil
	}
	if first := a.speakerFor(dir, kind); first != nil && (len(first.Records) > 0 || first.Path < f.Path) {
		return nil
	}
	// Pages that were left out for their place alone are read once it is named, and a trial would parse them all again.
	isOther := func(page *index.File) bool { return !page.IsPage() || page.LeftOut() == "" }
	if a.counting && len(slices.DeleteFunc(slices.Clone(a.pagesIn(dir)), isOther)) > 1 {
		return &Doubt{}
	}
	r := a.read(dir, form, kind, "")
	if len(r.records) < 2 {
		return nil
	}
	return a.offer(dir, []reading{r}, no("No", dir))
}

// speakerFor returns a page of a folder that has a record, or else the first that would raise the folder's doubt, or nil.
func (a asker) speakerFor(dir string, kind record.Kind) *index.File {
	type key struct{ dir string }
	pages := a.pagesIn(dir)
	speaker := index.Memo(a.Snapshot, key{dir}, func() (first *index.File) {
		for _, page := range pages {
			if len(page.Records) > 0 {
				return page
			}
			raises := !page.Template && (kind != "" && !index.NamedAsFrontPage(page.Path) || page.LeftOut() != "")
			if raises && (first == nil || page.Path < first.Path) {
				first = page
			}
		}
		return first
	})
	if speaker != nil {
		a.Watch(speaker.Path)
	}
	return speaker
}

// pagesIn returns the markdown files in a folder, and the main pages of its subfolders.
func (a asker) pagesIn(dir string) []*index.File {
	type key struct{ dir string }
	a.Stat(dir) // outside the memo, so that each file depends on what the folder holds
	return index.Memo(a.Snapshot, key{dir}, func() (pages []*index.File) {
		for _, name := range a.List(dir) {
			if page := a.Page(path.Join(dir, name)); page != nil && a.File(page.Path) != nil {
				pages = append(pages, page)
			}
		}
		return pages
	})
}

// isMissingFromLog asks about the one page of a folder that has no record, in a log where each other folder is one.
func (a asker) isMissingFromLog() *Doubt {
	f, dir := a.file, path.Dir(a.file.Path)
	if path.Dir(dir) != f.Log.Path || len(f.Log.Series) != 1 || len(a.pagesIn(dir)) != 1 || record.NameOf(dir+".md").End == 0 ||
		a.Members(f.Log.Series[0])[0].Form != record.Folder {
		return nil
	}
	r := a.read(f.Path, record.WholeFile, "", "")
	if len(r.records) != 1 {
		return nil
	}
	return &Doubt{
		Path: f.Path, Topic: "record", Question: "Is this the record of its folder?", Sample: a.sample(r.records),
		Answers: []Answer{{"Yes: " + states(r.records), describe(f.Path, r.keys...)}, no("No", f.Path)},
	}
}

// hasUnreadUnits asks about a file that is named as a log, if none or only some of the units that it repeats were read.
func (a asker) hasUnreadUnits() *Doubt {
	f, kind := a.file, a.unreadKind()
	if kind == "" {
		return nil
	}
	refusal := no("No", f.Path)
	if len(f.Records) > 0 {
		refusal = Answer{"No, keep what is read now: " + states(f.Records), describe(f.Path, "form", f.Records[0].Form.String())}
	} else if alike := a.unreadFiles(path.Dir(f.Path))[kind]; len(alike) > maxAskedSingly {
		return a.askOfAll(alike, kind)
	}
	readings := a.readings(kind)
	return a.offer(f.Path, readings[:min(len(readings), maxReadings)], refusal)
}

// unreadKind returns what the file may hold that was not read, or "".
func (a asker) unreadKind() record.Kind {
	f := a.file
	if f.Template || f.Whole() != nil || f.IsPage() && f.IsCopy() || len(f.Records) > 0 && !hasStraySiblings(f) && !hasRivalUnits(f) || a.Config().HoldsNoRecords(f.Path) {
		return ""
	}
	kind := index.NamedFor(f.Path)
	if len(f.Records) > 0 {
		kind = f.Records[0].Kind()
	} else if kind == "" && f.LeftOut() != "" && (len(a.Logs()) == 0 && a.fewAreLeftOut() || f.IsCopy()) && !record.NameOf(f.Path).IsSureNumber() {
		kind = record.Decision
	}
	log := a.Config().LogAt(f.Path)
	isDescribed := log != nil && (log.Form != "" || log.Match != nil) && (len(f.Records) > 0 || string(log.Path) != f.Path)
	if kind == "" || isDescribed || len(f.Records) == 0 && a.onlyPoints() {
		return ""
	}
	return kind
}

const (
	maxAskedSingly = 3 // of the unread files in a folder; more get one question
	maxLeftOut     = 3 // files that look like logs; more are some other kind of document, such as designs
)

// fewAreLeftOut reports whether few files look like logs.
func (a asker) fewAreLeftOut() bool {
	type key struct{}
	return index.Memo(a.Snapshot, key{}, func() bool {
		return len(slices.DeleteFunc(a.Files(), func(f *index.File) bool { return f.LeftOut() == "" })) <= maxLeftOut
	})
}

// unreadFiles returns the files of a folder that have no record, by what they may hold.
func (a asker) unreadFiles(dir string) map[record.Kind][]*index.File {
	type key struct{ dir string }
	pages := a.pagesIn(dir)
	return index.Memo(a.Snapshot, key{dir}, func() map[record.Kind][]*index.File {
		found := map[record.Kind][]*index.File{}
		for _, a.file = range pages {
			if path.Dir(a.file.Path) == dir && !a.file.Garbled && len(a.file.Records) == 0 {
				kind := a.unreadKind()
				found[kind] = append(found[kind], a.file)
			}
		}
		return found
	})
}

// askOfAll asks once, at the first, about many files that are named alike, each in its likeliest reading.
func (a asker) askOfAll(files []*index.File, kind record.Kind) *Doubt {
	if a.file != files[0] {
		return nil
	}
	var yes, refusals []edit.Plan
	var records []*index.Record
	for _, a.file = range files {
		plan := listing(a.file.Path, "not_records")
		refusals = append(refusals, plan)
		if found := a.readings(kind); len(found) > 0 {
			plan, records = describe(a.file.Path, found[0].keys...), append(records, found[0].records...)
		}
		if yes = append(yes, plan); a.counting && records != nil {
			break
		}
	}
	if records == nil {
		return nil
	}
	return &Doubt{
		Path: path.Dir(files[0].Path), Topic: "unread:" + string(kind), Sample: a.sample(records),
		Question: fmt.Sprintf("Do %s and %d files like it hold %s?", path.Base(files[0].Path), len(files)-1, nounFor(kind)),
		Answers:  []Answer{{"Yes: " + states(records), inTurn(yes...)}, {"No", inTurn(refusals...)}},
	}
}

func nounFor(kind record.Kind) string {
	if kind == record.Question {
		return "questions"
	}
	return "records"
}

// onlyPoints reports whether a page is a translation, or lists records that are kept elsewhere.
func (a asker) onlyPoints() bool {
	known := 0
	for _, listing := range a.file.Listings {
		for _, e := range listing.Entries {
			if found, _ := a.Lookup(a.file, e.ID); len(found) > 0 || e.Link != nil && a.Target(e.Link) != nil {
				known++
			}
		}
	}
	return known > 1 || a.file.IsRepeat()
}

// hasStraySiblings reports whether a file has a heading that is no record, among others of its level that are.
func hasStraySiblings(f *index.File) bool {
	first, level := f.Records[0], 0
	prefix := strings.TrimRight(first.Label, "0123456789")
	if !first.Form.HasHeading() {
		return false
	}
	for _, h := range f.Headings {
		r := f.RecordAt(h.Span.Start)
		switch isInside := r != nil && r.Span.Has(h.Span.Start); {
		case isInside && r.Heading == h.Span:
			level = h.Level
		case isInside && first.IsNamed() && first.Date.Found() && strings.Contains(record.MatchFor(h.Text), "{date}"): // a diary's writers drift between levels
			return true
		case isInside:
		case h.Level < level:
			level = 0
		case first.Unprefixed && first.IsNamed() && h.Level == level && !record.IsOwnSection(h.Text):
			return true
		case !first.IsNamed() && strings.HasPrefix(h.Text, prefix) && (record.MatchFor(h.Text) != "{title}" || strings.HasSuffix(prefix, "-")):
			return true
		}
	}
	return false
}

// hasRivalUnits reports whether a file repeats a heading such as "## Decision", and no heading names its records.
// Either those headings or its lines may then be the records.
func hasRivalUnits(f *index.File) bool {
	first, uses := f.Records[0], map[string]int{}
	if !first.IsNamed() || first.Form.HasColumns() {
		return false
	}
	for _, h := range f.Headings {
		if uses[h.Text]++; h.Level <= 2 && uses[h.Text] > 2 {
			return !first.Form.HasHeading() || slices.ContainsFunc(f.Headings, func(own markdown.Heading) bool { return own.Span == first.Heading && own.Text == h.Text })
		}
	}
	return false
}
