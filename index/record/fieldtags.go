package record

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// readLabels takes in a field that only helps to find a record: its tags, or the files that it affects.
// No rule reads these, so a log is not held to them.
func (p *parser) readLabels(r *Record, f Field) {
	name, value := f.Name.In(p.doc.Text), f.Value.In(p.doc.Text)
	switch is := func(word string) bool { return strings.EqualFold(name, word) }; {
	case f.Key == DomainKey || is("tags") || is("topics"):
		for _, tag := range listItems(value) {
			if tag = strings.TrimPrefix(tag, "#"); len(tag) <= maxTag && len(r.Tags) < maxTags && !IsPlaceholder(tag) && tag != "" && !slices.Contains(r.Tags, tag) {
				r.Tags = append(r.Tags, strings.Clone(tag))
			}
		}
	case is("affects") || is("files"):
		r.affects = append(r.affects, Phrase{strings.Clone(value), f.Value})
	}
}

const maxTag, maxTags = 60, 50

// listItems splits a list as YAML or markdown writes it: with commas, bullets or hash marks.
func listItems(value string) (found []string) {
	if strings.HasPrefix(value, "#") || strings.HasPrefix(value, "`") {
		value = strings.ReplaceAll(strings.ReplaceAll(value, " #", ","), "` `", ",")
	}
	for item := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(",;\n，、", r) }) {
		item, _, _ = strings.Cut(item, " # ") // a comment in YAML
		if item = strings.Trim(item, "[]\"'`-* \t\r"); item != "" && item != "null" && item != "~" {
			found = append(found, item)
		}
	}
	return found
}

// Affected returns the globs in the record's affects or files field, and those that it excepts.
func (r *Record) Affected() (globs, except []string) {
	add := func(pattern string, negated bool) {
		if pattern, banged := strings.CutPrefix(pattern, "!"); banged || negated {
			except = append(except, globOf(pattern))
		} else if pattern != "" && !strings.ContainsAny(pattern, " :") {
			globs = append(globs, globOf(pattern))
		}
	}
	for _, list := range r.affects {
		var matchers []struct {
			Type, Pattern string
			Negate        bool
		}
		// The value starts at its first dash, so that line has lost its indent.
		_, rest, _ := strings.Cut(list.Text, "\n")
		indent := strings.Repeat(" ", max(len(rest)-len(strings.TrimLeft(rest, " "))-2, 0))
		if strings.Contains(list.Text, "pattern:") && yaml.Unmarshal([]byte(indent+list.Text), &matchers) == nil {
			for _, m := range matchers {
				if m.Type == "" || m.Type == "path" {
					add(m.Pattern, m.Negate)
				}
			}
			continue
		}
		text := inlineLink().ReplaceAllString(list.Text, "$1")
		terms, _ := termsOf(text, func(word string) bool { return word != "-" && word != "*" })
		for _, t := range terms {
			// Among other words, only what looks like a path is one.
			alone := strings.ContainsAny(t.lead, "-,\n") || t.lead == ""
			if word := strings.Trim(t.text, `[]"'`); IsPathLike(word) || strings.Contains(text, "`") || alone && !strings.HasPrefix(t.rest, " ") {
				add(word, false)
			}
		}
	}
	return globs, except
}
