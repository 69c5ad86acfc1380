package shape

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// template returns the log's template for the series or, for one with no record, declog's own. It may be nil.
func (sh *Shape) template() *Sample {
	file, text := sh.templatePath(), ""
	if file != "" {
		text, _ = sh.s.Text(file)
	} else if sh.Recent == nil {
		text = sh.firstTemplate()
	}
	doc, err := sh.s.Parse(cmp.Or(file, "template.md"), text)
	if text == "" || err != nil {
		return nil
	}
	r := sh.s.Config().For(sh.Series.Dir).Vocabulary.ParseTemplate(file, doc)
	return &Sample{Record: &index.Record{Record: r, File: &index.File{Path: file}}, Doc: doc, isTemplate: true}
}

func (sh *Shape) templatePath() string {
	if log := sh.s.Config().LogAt(sh.Series.Dir); log != nil && log.Template != "" {
		return string(log.Template)
	}
	dir := sh.Series.Dir
	if len(sh.Recent) > 0 {
		dir = path.Dir(sh.Form.Place(sh.Recent[0].File.Path))
	}
	for ; sh.Form.OwnsFile(); dir = path.Dir(dir) {
		outside := dir != sh.Series.Dir && sh.s.LogAt(path.Join(dir, "_")) != sh.Series.Log
		for _, name := range sh.templatesIn(dir, outside) {
			page := sh.s.Page(path.Join(dir, name))
			if page != nil && page.Unreadable == "" && len(page.Headings) > 0 && sh.suitsKind(name, outside) {
				return page.Path
			}
		}
		if outside || dir == "." {
			break
		}
	}
	return ""
}

// templatesIn returns the templates in a folder and, within the log, in its template folders.
func (sh *Shape) templatesIn(dir string, outside bool) (names []string) {
	for _, name := range sh.s.List(dir) {
		switch folder, isFolder := strings.CutSuffix(name, "/"); {
		case !record.IsTemplateName(folder):
		case !isFolder:
			names = append(names, name)
		case !outside:
			for _, inner := range sh.s.List(path.Join(dir, folder)) {
				names = append(names, name+inner)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !record.IsMarkdown(name) })
}

// suitsKind reports whether a template's name fits the series. One outside the log must show that it is for records.
func (sh *Shape) suitsKind(name string, outside bool) bool {
	name = strings.ToLower(name)
	own, other := "adr", "rfc"
	if sh.Series.Kind() == record.RFC {
		own, other = other, own
	}
	shared := slices.ContainsFunc(sh.Series.Log.Series, func(s *index.Series) bool { return s.Kind() == record.ADR })
	switch {
	case strings.Contains(name, own):
		return true
	case strings.Contains(name, other) || strings.Contains(name, "readme") || own == "rfc" && shared:
		return false
	}
	return !outside || strings.HasPrefix(name, "000")
}

var firstTemplates = map[record.Kind]string{
	record.Decision: "- **Date:**\n- **Decision:**\n- **Rationale:**\n",
	record.Question: "- **Status:**\n- **Date:**\n- **Question:**\n",
	record.Rejected: "- **Rejected:**\n- **Reason:**\n",
	record.ADR:      "## Context\n\n## Decision\n\n## Consequences\n",
	record.RFC:      "## Summary\n\n## Motivation\n\n## Proposal\n\n## Open questions\n",
}

// firstTemplate is for a series with no record to copy. It is strict, or as deep, as the series beside it are.
func (sh *Shape) firstTemplate() string {
	kind, header, level := sh.Series.Kind(), "status:\ndate:\n", "###"
	if slices.ContainsFunc(sh.s.Logs(), func(log *index.Log) bool {
		return slices.ContainsFunc(log.Series, func(series *index.Series) bool { return sh.s.Habits(series).Strict })
	}) {
		header = string(kind) + ": NNNN\n" + header + "owner:\n"
	}
	if sh.Form.OwnsFile() {
		return "---\n" + header + "---\n\n# " + sh.Series.Prefix + "-NNNN: Title\n\n" + firstTemplates[kind]
	}
	for _, r := range peers(sh.s, sh.Series, "") {
		if i := slices.IndexFunc(r.File.Headings, func(h markdown.Heading) bool { return h.Span == r.Heading }); i >= 0 && r.Form.HasHeading() {
			level = strings.Repeat("#", r.File.Headings[i].Level)
			break
		}
	}
	return level + " " + sh.Series.Prefix + "-N: Title\n\n" + firstTemplates[kind]
}

// follow takes in a template. It gives structure and prompts, never facts: a key that no record uses is left
// out, and what it says becomes a comment unless the records keep it.
func (l *Layout) follow(template *Sample, samples []*Sample, uses map[partID][]Part) {
	l.Template = template.File.Path
	parts := template.parts()
	// A heading such as "### {option 1}" is a part of the prompt above it.
	parts = slices.DeleteFunc(parts, func(part Part) bool {
		return part.Syntax == record.InSection && uses[part.id()] == nil && strings.ContainsAny(part.Name.In(part.File), "{[<")
	})
	for i := range parts {
		part := &parts[i]
		end := len(part.File)
		if i+1 < len(parts) {
			end = parts[i+1].Lines.Start
		}
		isValue := isOwn(part.Key)
		if part.Syntax != record.InHeader && (part.Syntax != record.InSection || !isValue) {
			part.Prompt = template.prompt(source.Range(part.Lines.End, end), samples)
		}
		// The records may call the Decision, or give the status, otherwise than their template does.
		if known := slices.IndexFunc(l.Parts, func(known Part) bool {
			isOne := isValue && known.Syntax != record.InTitle || part.Key == record.DecisionKey || part.Key == record.ContextKey
			return known.id() == part.id() || isOne && known.Key == part.Key && (uses[part.id()] == nil || !isValue)
		}); known >= 0 {
			if part.Syntax == record.InHeader && record.IsPlaceholder(part.Value.In(part.File)) && l.Parts[known].Pattern.IsFixed() {
				l.Parts[known].Pattern = "" // each author is asked, though the last few agreed
			}
			l.Parts[known].Prompt = part.Prompt
			*part = l.Parts[known]
		}
	}
	l.merge(parts, func(part Part) (Part, bool) {
		part.Uses = len(uses[part.id()])
		switch isKey := part.Syntax < record.InSection; {
		case part.Syntax == record.InTitle:
			return part, len(samples) == 0
		case part.Syntax == record.InProse && part.Key == record.OtherKey:
			return part, !part.Pattern.IsFixed() || part.Uses > 0 || strings.HasPrefix(string(part.Pattern), "<!--")
		case part.Key.IsRelation() && part.Key != record.DecisionKey:
			part.Pattern, part.Optional = "", len(samples) > 0 || part.Syntax != record.InHeader
		case isKey && pageKey().MatchString(part.Name.In(part.File)) && part.Pattern.IsFixed():
			return part, false
		case isKey:
			part.Optional = len(samples) > 0 && part.Uses == 0
			if OrdersPages(part.Name.In(part.File)) || part.Key == record.IDKey && part.Pattern.IsFixed() || part.Key == record.ADRKey && part.Pattern.IsFixed() {
				part.Pattern = numberBlanks(Pattern(cmp.Or(strings.Repeat("N", len(digits().FindString(string(part.Pattern)))/3*4), "{number}")))
			} else if part.Pattern.IsFixed() {
				part.Pattern = ""
			}
		}
		return part, true
	})
}

// briefLine is how many words a line such as "YYYY-MM-DD: first draft" may have. More are instructions.
const briefLine = 6

var commentMarks = strings.NewReplacer("<!--", "", "-->", "")

// prompt returns the blocks that start in a span of a template. Those that would read as the record's own words are in a comment.
func (s *Sample) prompt(span source.Span, records []*Sample) Pattern {
	text, decision := s.Doc.Text, s.Part(record.DecisionKey)
	var out []string
	var pending source.Span
	flush := func() {
		if words := strings.TrimSpace(commentMarks.Replace(pending.In(text))); strings.Contains(words, "\n") {
			out = append(out, "<!--\n"+words+"\n-->")
		} else if words != "" {
			out = append(out, "<!-- "+words+" -->")
		}
		pending = source.Span{}
	}
	for paragraph := range s.paragraphs(span) {
		written, kept := paragraph.In(text), 0
		for _, r := range records {
			if strings.Contains(r.Doc.Text, written) {
				kept++
			}
		}
		isComment := slices.Contains(s.Doc.Comments, paragraph)
		isBoilerplate := kept > 1 && 2*kept > len(records) && (decision == nil || !decision.Value.Covers(paragraph))
		isBrief := len(record.Words(written)) <= briefLine*(1+strings.Count(written, "\n"))
		hasFacts := isBrief && !fromTemplate(written).IsFixed() && !s.Doc.InCode(paragraph.Start) && !strings.Contains(written, "](")
		if isComment || isBoilerplate || hasFacts || len(record.Words(written)) == 0 && pending.Len() == 0 {
			flush()
			out = append(out, written)
		} else if pending.End = paragraph.End; pending.Start == 0 {
			pending.Start = paragraph.Start
		}
	}
	flush()
	return fromTemplate(strings.ReplaceAll(strings.Join(out, "\n\n"), "\r\n", "\n"))
}

// paragraphs yields the runs of lines in a span that blank lines part, other than in code or a comment.
func (s *Sample) paragraphs(span source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		text, start := s.Doc.Text, source.NextLine(s.Doc.Text, span.Start)
		if next := source.Line(text, start); strings.Contains(next.In(text), "|") && strings.Trim(next.In(text), "|-: ") == "" {
			start = source.NextLine(text, start) // the dashes under a table's head
		}
		for at := start; start < span.End; at = source.NextLine(text, at) {
			if at >= span.End || source.Line(text, at).Trim(text).Len() == 0 && !s.Doc.InCode(at) && !s.Doc.InComment(at) {
				if found := source.Range(start, min(at, span.End)).Trim(text); found.Len() > 0 && !yield(found) {
					return
				}
				start = at
			}
		}
	}
}
