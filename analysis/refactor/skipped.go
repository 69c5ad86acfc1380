package refactor

import (
	"fmt"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/index/markdown"
	"declog/index/source"
)

const maxSkippedLinks = 10

// noteSkipped tells the user of the links that a draft, with its moves, breaks in pages
// that declog skips. Those pages are not declog's to change, and no check will report them.
func noteSkipped(d *edit.Draft, moves map[string]string) {
	changed := d.Changed()
	breaks := func(l markdown.Link) bool {
		to := d.Follow(&l)
		if (relocation{paths: moves}).path(to) != to {
			return true
		}
		f := d.File(to)
		if f == nil || f.Source || l.Fragment == "" || !slices.Contains(changed, to) {
			return false
		}
		now, _ := d.Parse(to)
		_, had := f.Anchor(l.Fragment)
		_, has := now.Anchor(l.Fragment)
		return had && !has
	}
	var places []string
	for _, file := range d.SkippedPages() {
		text, _ := d.Snapshot.Text(file) // one that cannot be read shows no links
		doc, _ := markdown.Parse(file, text)
		for _, l := range doc.Links {
			if l.Checked() && (relocation{paths: moves}).path(file) == file && breaks(l) {
				places = append(places, fmt.Sprintf("%s:%d", file, source.NewMapper(text, source.Bytes).Position(l.Dest.Start).Line+1))
			}
		}
	}
	if places = slices.Compact(places); len(places) > maxSkippedLinks {
		places = append(places[:maxSkippedLinks], fmt.Sprint("and ", len(places)-maxSkippedLinks, " more"))
	}
	if len(places) > 0 {
		d.Note("this breaks links in files that declog skips; mend them by hand: %s", strings.Join(places, ", "))
	}
}
