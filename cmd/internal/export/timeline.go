package export

import (
	"maps"
	"slices"
	"time"

	"declog/cmd/internal/report"
	"declog/index"
	"declog/index/record"
)

// The timeline's sizes. Across, it is measured in percent, so that it fits any screen without scaling its text.
const (
	columns  = 50
	maxStack = 110.0 // pixels, as are the rest
	maxBlock = 16.0
	arcsRoom = 40.0
)

// timeline draws each record as a block over its date, and an arc from each to one that it supersedes or amends.
func (p *page) timeline() markup {
	days := map[*index.Record]time.Time{}
	for _, r := range p.records {
		if day, err := time.Parse(time.DateOnly, p.date(r)); err == nil {
			days[r] = day
		}
	}
	if len(days) == 0 {
		return ""
	}
	sorted := slices.SortedFunc(maps.Values(days), time.Time.Compare)
	ticks, layout := ticksAround(sorted[0], sorted[len(sorted)-1])
	start, end := ticks[0].Unix(), ticks[len(ticks)-1].Unix()
	percent := func(t time.Time) float64 { return 100 * float64(t.Unix()-start) / float64(end-start) }
	column := func(day time.Time) int { return int(percent(day) * columns / 100) }
	const width = 100.0 / columns

	var counts, stacked [columns]int
	for _, day := range days {
		counts[column(day)]++
	}
	tallest := float64(slices.Max(counts[:]))
	height := min(maxBlock, maxStack/tallest)
	axis := height*tallest + 2
	var blocks, arcs, labels builder
	for _, r := range p.records {
		day, dated := days[r]
		if !dated {
			continue
		}
		at := column(day)
		stacked[at]++
		blocks.add(`<a href="#%s" tabindex="-1" class="%s"><title>%s: %s</title><rect x="%.2f%%" y="%.2f" width="%.2f%%" height="%.2f" rx="2"/></a>`,
			p.ids[r], p.StateOf(r), r.Label, p.title(r), (float64(at)+0.06)*width, axis-1-height*float64(stacked[at]), 0.88*width, 0.88*height)
		for _, edge := range p.Edges(r) {
			if earlier, dated := days[edge.To]; dated && column(earlier) != at && (edge.Type == record.Supersedes || edge.Type == record.Amends) {
				from, to := (float64(at)+0.5)*width, (float64(column(earlier))+0.5)*width
				depth := min(14+max(from-to, to-from), arcsRoom)
				arcs.add(`<path class="%s" d="M%.1f 0C%.1[2]f %.0f %.1f %.0[3]f %.1[4]f 0"/>`, edge.Type, from, depth, to)
			}
		}
	}
	caption, base := "Each block is a record.", axis+4
	if arcs.markup() != "" {
		caption, base = caption+" An arc joins one to what it supersedes or, if dotted, amends.", axis+0.8*arcsRoom
	}
	if undated := len(p.records) - len(days); undated > 0 {
		caption += " Not drawn: " + report.Count(undated, "record") + " with no date."
	}
	for _, tick := range ticks[:len(ticks)-1] {
		labels.add(`<line x1="%.2f%%" x2="%.2[1]f%%" y2="%.0f"/><text x="%.2[1]f%%" dx="4" y="%.0[2]f">%[3]s</text>`, percent(tick), base+14, tick.Format(layout))
	}
	return htmlf(`<figure><svg width="100%%" height="%.0f" role="img" aria-label="The records by date">%s<line x2="100%%" y1="%.0f" y2="%.0[3]f"/>`+
		`<svg y="%.0[3]f" height="%.0f" viewBox="0 0 100 %.0[4]f" preserveAspectRatio="none">%s</svg>%s</svg><figcaption>%s</figcaption></figure>`,
		base+18, labels.markup(), axis, arcsRoom, arcs.markup(), blocks.markup(), caption)
}

// ticksAround returns a few round dates, from the last before a period to the first after it, and the layout to write them in.
func ticksAround(first, last time.Time) (ticks []time.Time, layout string) {
	month := func(t time.Time) int { return 12*t.Year() + int(t.Month()) - 1 }
	step, most := 1, 5
	for layout = "Jan 2006"; month(last)/step-month(first)/step >= most; {
		if step = max(2*step, 3); step >= 12 {
			layout, most = "2006", 8
		}
	}
	for n := month(first) / step; n <= month(last)/step+1; n++ {
		ticks = append(ticks, time.Date(0, time.Month(n*step+1), 1, 0, 0, 0, 0, time.UTC))
	}
	return ticks, layout
}
