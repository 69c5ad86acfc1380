package markdown

import (
	"net/url"
	"path"
	"strings"

	"declog/index/lazy"
	"declog/index/source"
)

// LinkKind says how a link is written.
type LinkKind uint8

// The kinds of link.
const (
	Inline    LinkKind = iota
	Reference          // the first use of a definition
	Repeat             // a later use, which shares the first one's Dest
	Attribute          // an HTML href or src
	Unused             // a definition that nothing uses
	InHeader           // link syntax in front matter, which GitHub shows as text
)

// A Notation is a way to write where a link leads.
type Notation uint8

// The notations.
const (
	URL        Notation = iota
	WikiName            // [[name#Heading|text]]
	HugoRef             // {{< ref "path" >}}, and relref
	JekyllLink          // {% link path %}
	JekyllPost          // {% post_url name %}
	FromBase            // {{ site.baseurl }}/route, or {{ "/route" | relative_url }}
	MenuPath            // an item of the nav in mkdocs.yml, from the folder of pages
)

// maxNotation is the length up to which a target is searched for a notation.
const maxNotation = 1 << 10

// A Link is a link or an image.
type Link struct {
	Span     source.Span
	TextSpan source.Span
	Dest     source.Span // where Target is written
	Text     string      // as written
	Target   string      // as written
	File     string      // see Literal
	Fragment string      // decoded and in lower case
	Kind     LinkKind
	Image    bool
	Notation Notation

	pathStart, pathEnd uint16  // in a Target that is not a URL
	from               *string // a pointer, since a workspace has many links
}

// Local reports whether the link points into the workspace, or beside it.
func (l *Link) Local() bool { return l.File != "" }

// Literal returns the link read as a path from the workspace root, or "" if it is external.
// A site or a wiki may read it otherwise: a snapshot's Follow says where it leads.
func (l *Link) Literal() string { return l.File }

// From returns the file that the link stands in, or "" if it was not parsed from one.
func (l *Link) From() string {
	if l.from == nil {
		return ""
	}
	return *l.from
}

// AimedAt returns the link as it would be if it led to a fragment of a file.
func (l *Link) AimedAt(file, fragment string) Link {
	aimed := *l
	aimed.File, aimed.Fragment, aimed.from = file, fragment, nil
	return aimed
}

// Checked reports whether l is rendered, and is the one link to report for its Dest.
func (l *Link) Checked() bool {
	return l.Local() && (l.Kind == Inline || l.Kind == Reference || l.Kind == Attribute)
}

// PathPart returns the target as written, without its query and fragment or a template around it.
func (l *Link) PathPart() string { return l.PathSpan().Shift(-l.Dest.Start).In(l.Target) }

// PathSpan returns where PathPart is written.
func (l *Link) PathSpan() source.Span {
	if l.Notation != URL {
		return source.Range(int(l.pathStart), int(l.pathEnd)).Shift(l.Dest.Start)
	}
	if i := strings.IndexAny(l.Target, "#?"); i >= 0 {
		return source.Range(l.Dest.Start, l.Dest.Start+i)
	}
	return source.Range(l.Dest.Start, l.Dest.Start+len(l.Target))
}

// FragmentPart returns the fragment as written, with its #.
func (l *Link) FragmentPart() string { return l.FragmentSpan().Shift(-l.Dest.Start).In(l.Target) }

// textDirective starts the part of a fragment that a browser searches the page for, as in "#context:~:text=cache".
const textDirective = ":~:"

// FragmentSpan returns where FragmentPart is written.
func (l *Link) FragmentSpan() source.Span {
	start, end := strings.IndexByte(l.Target, '#'), len(l.Target)
	switch {
	case start < 0 && l.Notation == HugoRef:
		start, end = int(l.pathEnd), int(l.pathEnd)
	case start < 0:
		start = end
	case strings.Contains(l.Target[start:], textDirective):
		end = start + strings.Index(l.Target[start:], textDirective)
	case l.Notation != URL && l.Notation != WikiName: // it may be inside the template
		if n := strings.IndexAny(l.Target[start:], "\"'` >"); n >= 0 {
			end = start + n
		}
	}
	return source.Range(start, end).Shift(l.Dest.Start)
}

// Rewritten returns a target in the link's notation, from a path and a fragment with its #.
func (l *Link) Rewritten(path, fragment string) string {
	if l.Notation == URL {
		return path + fragment
	}
	old := l.FragmentSpan().Shift(-l.Dest.Start)
	return l.Target[:l.pathStart] + path + l.Target[l.pathEnd:old.Start] + fragment + l.Target[old.End:]
}

// Label returns the link's text without the emphasis and code marks around it.
func (l *Link) Label() string { return strings.Trim(l.Text, "*_`~ ") }

// resolve sets File and Fragment from the destination, whose markdown escapes are undone.
func (l *Link) resolve(from *string, destination string) {
	if strings.HasPrefix(destination, "{") {
		if inner, ok := l.readTemplate(); ok {
			destination = inner
		}
	}
	if isExternal(destination) {
		return
	}
	if file, _, _ := strings.Cut(destination, "#"); len(file) > maxPathDepth && strings.Count(DecodeURL(file), "/") > maxPathDepth {
		exceed("it has a link through more than %d folders", maxPathDepth)
	}
	l.File, l.Fragment = Resolve(*from, destination)
	l.from = from
}

// Resolve returns the path and the fragment that a relative URL in the file from points at.
func Resolve(from, destination string) (file, fragment string) {
	file, fragment, _ = strings.Cut(destination, "#")
	file, _, _ = strings.Cut(file, "?")
	fragment, _, _ = strings.Cut(fragment, textDirective)
	fragment = strings.TrimPrefix(lower(DecodeURL(fragment)), "user-content-")
	switch file = DecodeURL(file); {
	case file == "":
		return from, fragment
	case file[0] == '/':
		return path.Join(".", file), fragment
	}
	if file[0] != '.' && !strings.Contains(file, "/") { // a sibling, as most targets are
		return from[:strings.LastIndexByte(from, '/')+1] + file, fragment
	}
	return path.Join(path.Dir(from), file), fragment
}

// DecodeURL undoes the percent-encoding of a URL's path or fragment. One that is not well encoded stays as it is.
func DecodeURL(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	if decoded, err := url.PathUnescape(s); err == nil {
		return decoded
	}
	return s
}

// isExternal reports whether a destination has a scheme or a host, or is filled in by a site build.
func isExternal(destination string) bool {
	if before, _, ok := strings.Cut(destination, ":"); ok && before != "" && !strings.ContainsAny(before, "/#?") {
		return before == "https" || scheme().MatchString(before)
	}
	return strings.HasPrefix(destination, "//") || strings.Contains(destination, "{{") || strings.Contains(destination, "{%")
}

var scheme = lazy.Regexp(`^[A-Za-z][A-Za-z0-9+.-]*$`)

var pathEscaper = strings.NewReplacer(
	"%", "%25", " ", "%20", "#", "%23", "?", "%3F", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E",
	`"`, "%22", "'", "%27", "|", "%7C", ":", "%3A", `\`, "%5C",
)

// Relative returns how a link in the file from spells the path to.
func Relative(from, to string) string {
	up := ""
	for dir := path.Dir(from); dir != "."; dir = path.Dir(dir) {
		if rest, inside := strings.CutPrefix(to+"/", dir+"/"); inside {
			to = strings.TrimSuffix(rest, "/")
			break
		}
		up += "../"
	}
	return EscapePath(path.Clean(up + to))
}

// EscapePath percent-encodes the characters that would end or change a link's destination.
func EscapePath(p string) string { return pathEscaper.Replace(p) }
