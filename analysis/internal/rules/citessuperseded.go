package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"declog/analysis/internal/indexpage"
	"declog/analysis/internal/prose"
	"declog/analysis/internal/style"
	"declog/index"
	"declog/index/lazy"
	"declog/index/record"
	"declog/index/source"
)

var citesSuperseded = &Rule{
	Name: "cites-superseded", Severity: Info, Category: Judgment, scope: anyFile, advises: true,
	Summary: "Code, or a document outside the log, cites a superseded record.",
	run: func(p *pass) {
		f := p.file
		if f.Log != nil || f.IsChangelog() || isDated(f.Path) || f.Source && !p.Code && !p.IsOpen(f.Path) || len(p.Logs()) == 0 {
			return
		}
		type citation struct {
			span   source.Span
			record *index.Record
			bare   *record.Mention // nil for a link
		}
		var citations []citation
		for i, m := range f.Mentions {
			if found, _ := p.Mentioned(f, m); len(found) == 1 {
				citations = append(citations, citation{m.Span, found[0], &f.Mentions[i]})
			}
		}
		for i := range f.Links {
			if l := &f.Links[i]; p.checks(l) {
				if r := p.Target(l); r != nil {
					citations = append(citations, citation{l.Span, r, nil})
				}
			}
		}
		var indexes []indexpage.Index
		if len(citations) > 0 {
			indexes = indexpage.In(p.Snapshot, f)
		}
		slices.SortFunc(citations, func(a, b citation) int { return a.span.Start - b.span.Start })
		latest := map[*index.Record]*index.Record{}
		for _, c := range citations {
			if _, known := latest[c.record]; !known {
				latest[c.record] = p.Latest(c.record)
			}
		}
		sentences := sync.OnceValues(p.sentences)
		for _, c := range citations {
			current := latest[c.record]
			if current == nil || p.isListed(indexes, c.span) || slices.Contains(strings.Split(f.Path, "/"), c.record.Label) {
				continue
			}
			text, spans := sentences()
			sentence := sentenceAround(text, spans, c.span)
			p.meter.Spend(sentence.Len() / 16)
			first, _ := slices.BinarySearchFunc(citations, sentence.Start, func(c citation, offset int) int { return c.span.Start - offset })
			end, _ := slices.BinarySearchFunc(citations, sentence.End, func(c citation, offset int) int { return c.span.Start - offset })
			isLater := func(other citation) bool {
				return other.record == current || other.record != c.record && latest[other.record] != nil && slices.Contains(p.Chain(c.record), other.record)
			}
			if slices.ContainsFunc(citations[first:end], isLater) ||
				p.speaksOfThePast(text, source.Range(sentence.Start, c.span.Start)) || p.speaksOfThePast(text, source.Range(c.span.End, sentence.End)) {
				continue
			}
			finding := Finding{
				ID:      f.Path + ":" + c.record.Label,
				Message: fmt.Sprintf("%s is superseded by %s %s; check this against it, and cite that", c.record.Label, current.Label, quote(current.Title)),
				Related: related(current, "the successor is here"),
			}
			switch {
			case c.bare == nil:
			case !c.bare.Annotation:
				finding.Fixes = []Fix{{Title: "Cite " + current.Label, Plan: p.replace(c.span, current.Label)}}
			case current.Series == c.record.Series && c.span.End <= len(text): // it may be code, so only its number changes
				finding.Fixes = []Fix{{Title: "Cite " + current.Label, Plan: p.replace(c.span, style.WithNumber(c.span.In(text), current.ID.Number))}}
			}
			p.report(c.span, finding)
		}
	},
}

// isDated reports whether a page is named for a day, as plans and minutes are. It cites what held then.
func isDated(file string) bool {
	name, ok := record.ParseName(path.Base(file))
	return ok && name.ID.Stem != "" && record.IsMarkdown(file)
}

// sentences returns the file's text and its sentences.
func (p *pass) sentences() (text string, spans []source.Span) {
	if p.file.Source {
		text, _ = p.Text(p.file.Path)
		return text, prose.CommentSentences(text)
	}
	doc, err := p.Document(p.file)
	if err != nil {
		return "", nil
	}
	for _, s := range prose.Skim(doc, source.Range(0, len(doc.Text))) {
		// An item is read whole, as in "ADR-3: polling. Superseded by ADR-9."
		if n := len(spans) - 1; n >= 0 && s.Item && source.Range(spans[n].End, s.Span.Start).In(doc.Text) == " " {
			spans[n].End = s.Span.End
		} else {
			spans = append(spans, s.Span)
		}
	}
	return doc.Text, spans
}

// sentenceAround returns the sentence that holds a citation, or else its line.
func sentenceAround(text string, sentences []source.Span, citation source.Span) source.Span {
	if citation.End > len(text) { // the file could not be read again
		return citation
	}
	around := source.Line(text, citation.Start)
	i, _ := slices.BinarySearchFunc(sentences, citation.Start+1, func(s source.Span, offset int) int { return s.End - offset })
	if i < len(sentences) && sentences[i].Has(citation.Start) {
		around = sentences[i]
	}
	return source.Range(around.Start, max(around.End, citation.End))
}

var (
	pastWords = lazy.Regexp(`(?i)\b(?:super[sc]ed\w+|previously|formerly?|originally|historical(?:ly)?|no longer|retired|outdated)\b`)
	plainWord = lazy.Regexp(`(?:^|[\s(*_])(\pL+)`)
)

// speaksOfThePast reports whether a passage has a word for what has ended, in any language that the log may use.
func (p *pass) speaksOfThePast(text string, passage source.Span) bool {
	if passage.Len() == 0 {
		return false
	}
	text = passage.In(text)
	vocabulary := p.Config().For(p.file.Path).Vocabulary
	return pastWords().MatchString(text) || slices.ContainsFunc(plainWord().FindAllStringSubmatchIndex(text, -1), func(m []int) bool {
		meaning := vocabulary.Status(text, source.Range(m[2], m[3])).Meaning
		return meaning == record.Superseded || meaning == record.Deprecated
	})
}

func (p *pass) isListed(indexes []indexpage.Index, span source.Span) bool {
	return slices.ContainsFunc(indexes, func(ix indexpage.Index) bool {
		p.meter.Spend(len(ix.Entries) / 256)
		return slices.ContainsFunc(ix.Entries, func(e indexpage.Entry) bool { return e.Lines.Covers(span) })
	})
}
