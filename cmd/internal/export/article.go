package export

import (
	"slices"
	"strings"

	"declog/analysis/history"
	"declog/analysis/navigate"
	"declog/analysis/query"
	"declog/index"
	"declog/index/record"
)

// articles returns each record in full. The style sheet shows only the one that the address names.
func (p *page) articles() (markup, error) {
	var out builder
	var files []*index.File
	byFile := map[*index.File][]*index.Record{}
	for _, r := range p.records {
		if byFile[r.File] = append(byFile[r.File], r); len(byFile[r.File]) == 1 {
			files = append(files, r.File)
		}
	}
	for _, f := range files {
		reading, err := p.Read(f)
		if err != nil {
			return "", err
		}
		shared := &file{reading: reading, doc: reading.Doc, refs: navigate.ReferencesIn(p.Snapshot, f), footnotes: footnotesOf(reading.Doc)}
		for _, r := range byFile[f] {
			text, contents, err := p.render(r, shared)
			if err != nil {
				return "", err
			}
			origin := htmlf("<code>%s</code>", f.Path)
			if address := p.sourceOf(r); address != "" {
				origin = htmlf(`<a href="%s" rel="noreferrer">%s</a>`, address, origin)
			}
			out.add(`<article id="%s" tabindex="-1"><header><a class="back" href="#">All records</a>%s<h1><b>%s</b> %s</h1><p class="facts">%s</p></header>
<aside>%s%s<h2>Source</h2><p>%s</p></aside>
<section class="text" dir="auto">%s</section>%s</article>
`, p.ids[r], p.ending(r), r.Label, p.title(r), p.facts(r),
				optional(`<h2>Lineage</h2><ul>%s</ul>`, p.lineage(r)), optional(`<nav><h2>Contents</h2><ul>%s</ul></nav>`, contents), origin,
				text, optional(`<footer><h2>History</h2><ul>%s</ul></footer>`, p.history(r)))
		}
	}
	return out.markup(), nil
}

func (p *page) facts(r *index.Record) markup {
	facts := p.badge(r) + optional("<time>%s</time>", p.date(r)) + optional("<span>%s</span>", r.Owner)
	for _, tag := range r.Tags {
		facts += htmlf(`<span class="tag">%s</span>`, tag)
	}
	return facts
}

// ending returns the notice at the top of a record that no longer holds.
func (p *page) ending(r *index.Record) markup {
	if p.StateOf(r) != record.Ended {
		return ""
	}
	notice := markup("This record has ended, and is not in force.")
	switch {
	case r.Kind() == record.Question:
		notice = "This question is closed."
	case len(p.Successors(r)) > 0:
		notice = "This record was superseded, and is not in force."
	case navigate.IsRejected(r):
		notice = "This was rejected, and is not in force."
	}
	for _, line := range p.sequels(r, "Read") {
		notice += htmlf(" <span>%s</span>", line)
	}
	return htmlf(`<p class="ending" role="note">%s</p>`, notice)
}

// sequels returns a line for each record to read after one that has ended: a question's answers, or else its heirs after a word.
func (p *page) sequels(r *index.Record, word string) (lines []markup) {
	if r.Kind() == record.Question && r.State() == record.Ended {
		for _, answer := range p.EdgesOfType(r, record.ResolvedBy) {
			line, joint := htmlf("Answered by %s", p.name(answer.To)), ", since replaced by"
			for _, heir := range query.Heirs(p.Snapshot, answer.To) {
				line, joint = line+htmlf("%s %s", joint, p.name(heir)), " and"
			}
			lines = append(lines, line)
		}
	}
	if lines == nil {
		for _, heir := range query.Heirs(p.Snapshot, r) {
			lines = append(lines, htmlf("%s %s", word, p.name(heir)))
		}
	}
	return lines
}

func (p *page) lineage(r *index.Record) markup {
	var out builder
	add := func(phrase string, other *index.Record) {
		var badge markup
		if p.ids[other] != "" {
			badge = p.badge(other)
		}
		out.add(`<li><small>%s</small> %s %s</li>`, phrase, p.name(other), badge)
	}
	for _, edge := range p.Edges(r) {
		add(navigate.Phrase(edge), edge.To)
	}
	if latest := p.Latest(r); latest != nil && !slices.Contains(p.Successors(r), latest) {
		add("The chain ends at", latest)
	}
	return out.markup()
}

// commitsOfOthers returns the commits that changed a record that the page does not have. Their subjects may give its title.
func (p *page) commitsOfOthers() map[string]bool {
	commits := map[string]bool{}
	for _, r := range p.Records() {
		if p.Timeline != nil && p.ids[r] == "" {
			for _, event := range p.Timeline.Of(r) {
				commits[event.Commit.ID] = true
			}
		}
	}
	return commits
}

func (p *page) history(r *index.Record) markup {
	if p.Timeline == nil {
		return ""
	}
	var out builder
	for _, commit := range history.ByCommit(p.Timeline.Of(r)) {
		var changes []string
		for _, c := range commit.Changes {
			changes = append(changes, string(c.Type)+strings.TrimSuffix(": "+c.Detail(), ": "))
		}
		if p.discreet[commit.ID] {
			commit.Subject = ""
		}
		out.add(`<li><small><time>%s</time> · %s · <code>%.7s</code></small> %s<small>%s</small></li>`,
			history.Day(commit.Revision), commit.Author, commit.ID, strings.Join(slices.Compact(changes), "; "), commit.Subject)
	}
	return out.markup()
}
