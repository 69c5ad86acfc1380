package rules

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"declog/analysis/edit"
	"declog/analysis/internal/style"
	"declog/index/markdown"
	"declog/index/record"
)

// checks reports whether a link is declog's to check. Outside a log, only those that point into one are.
func (p *pass) checks(l *markdown.Link) bool {
	return l.Checked() && (p.file.Log != nil || p.file.Named || p.pointsIntoLog(l))
}

func (p *pass) pointsIntoLog(l *markdown.Link) bool {
	file := p.Follow(l)
	if p.LogAt(file) != nil {
		return true
	}
	// A dead route that fits one page of a log was meant for it.
	if file != l.Literal() {
		if lead := p.Lead(l); !lead.Found() && len(lead.Alike) == 1 && p.LogAt(lead.Alike[0]) != nil {
			return true
		}
	}
	// A dead link to a record's file name points into a log that has moved.
	_, numbered := record.ParseName(path.Base(file))
	if !numbered && !record.IsMarkdown(file) || p.Partial() || len(p.Logs()) == 0 {
		return false
	}
	if _, namesRecord := record.FragmentID(l.Fragment); !numbered && !namesRecord {
		return false
	}
	exists, _ := p.Stat(file)
	return !exists && slices.ContainsFunc(p.Named(path.Base(file)), func(namesake string) bool { return p.LogAt(namesake) != nil })
}

func (p *pass) linkID(l *markdown.Link) string { return p.holder(l.Span.Start) + ":" + l.Target }

// pointAt returns the fix that aims a link at a file and an anchor, changing only the part that differs.
func (p *pass) pointAt(l *markdown.Link, file, anchor string, safe bool) Fix {
	dest := p.Spell(p.file.Path, file, anchor, l)
	fix := Fix{Title: "Link to " + dest, Safe: safe, Plan: p.replace(l.Dest, dest), Local: true}
	if lead := p.Lead(l); lead.Found() && anchor != "" && p.Page(lead.Path) != nil && p.Page(lead.Path).Path == file {
		fragment := p.SpellFragment(p.file.Path, file, anchor, l)
		fix.Title, fix.Plan = "Link to "+fragment, p.replace(l.FragmentSpan(), fragment)
	} else if anchor == l.Fragment && file != p.file.Path {
		written := p.Spell(p.file.Path, file, "", l)
		if l.Notation != markdown.URL {
			return fix
		}
		if !lead.Routed {
			written = spelledLike(l, written)
		}
		fix.Title, fix.Plan = "Link to "+written+l.Target[len(l.PathPart()):], p.replace(l.PathSpan(), written)
	}
	return fix
}

// spelledLike keeps a link's own percent-encoding and closing slash in the parts of a path that it shares.
func spelledLike(l *markdown.Link, dest string) string {
	parts := strings.Split(dest, "/")
	for old := range strings.SplitSeq(l.PathPart(), "/") {
		decoded, err := url.PathUnescape(old)
		for i, part := range parts {
			if rest, ok := strings.CutPrefix(part, markdown.EscapePath(decoded)); ok && err == nil && (rest == "" || rest == ".md") {
				parts[i] = old + rest
			}
		}
	}
	if strings.HasSuffix(l.PathPart(), "/") && !record.IsMarkdown(dest) {
		parts = append(parts, "")
	}
	return strings.Join(parts, "/")
}

// lastResorts are the choices for a dead link with nothing to point at.
func (p *pass) lastResorts(l *markdown.Link) (fixes []Fix) {
	if p.file.Source {
		return nil
	}
	if l.Kind == markdown.Inline && !l.Image {
		fixes = append(fixes, Fix{Title: "Unlink the text", Plan: p.replace(l.Span, shownText(l))})
	}
	file, rule := p.file.Path, p.rule.Name
	return append(fixes, Fix{Title: "Mark the link as dangling on purpose", Plan: do(func(d *edit.Draft) {
		style.Ignore(d, file, l.Dest.Start, rule, "dangling on purpose")
	})})
}

func shownText(l *markdown.Link) string {
	if l.Notation == markdown.WikiName && l.Text == "" {
		return l.Target
	}
	return l.Text
}

// doubting makes a fix a choice, with the reason in its title. With no reason it stays as it is.
func (f Fix) doubting(reason string) Fix {
	if reason != "" {
		f.Title, f.Safe = f.Title+", though "+reason, false
	}
	return f
}
