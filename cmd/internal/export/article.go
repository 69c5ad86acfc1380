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
		doc, refs := reading.Doc, navigate.ReferencesIn(p.Snapshot, f)
		for _, r := range byFile[f] {
			text, contents, err := p.render(r, reading, refs)
			if err != nil {
				return "", err
			}
			if r.Form.OwnsFile() {
				text += optional(`<details class="fields"><summary>Front matter</summary><pre>%s</pre></details>`, strings.ReplaceAll(doc.Header.Body.In(doc.Text), "\r\n", "\n"))
			}
			out.add(`<article id="%s" tabindex="-1"><header><a class="back" href="#">All records</a>%s<h1><b>%s</b> %s</h1><p class="facts">%s</p></header>
<section class="text" dir="auto">%s</section>
<aside>%s%s%s<h2>Source</h2><p><code>%s</code></p></aside></article>
`, p.ids[r], p.ending(r), r.Label, r.Title, p.facts(r), text,
				optional(`<h2>Lineage</h2><ul>%s</ul>`, p.lineage(r)), optional(`<nav><h2>Contents</h2><ul>%s</ul></nav>`, contents),
				optional(`<h2>History</h2><ul>%s</ul>`, p.history(r)), f.Path)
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
	for _, heir := range query.Heirs(p.Snapshot, r) {
		notice += htmlf(" <span>Read %s</span>", p.name(heir))
	}
	return htmlf(`<p class="ending" role="note">%s</p>`, notice)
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
