// Package link knows the ways in which a link can be read, and how each of them spells one.
//
// A link is read first as a path, as GitHub does. If nothing is there, a site or a wiki may still
// give it a meaning: its Dialect turns the link into an address, such as a route or a page's name,
// and the index finds the page that has that address.
package link

import (
	"slices"

	"declog/index/internal/files"
	"declog/index/markdown"
)

// A Dialect is how one site or wiki reads links. It must answer from its arguments and from what it
// knew when it was made, since the index keeps its answers until their file changes.
type Dialect interface {
	// Addresses returns those under which a page is published, the usual one first. doc is nil for a file that is yet to be written.
	Addresses(file string, doc *markdown.Document) []string
	// Asks returns the address that a link in a page asks for, or "" if the dialect does not read it.
	Asks(from *Page, l *markdown.Link) string
	// Spell returns how like would be written, up to its fragment, to lead from one page to another, or "" if it cannot.
	Spell(from, to *Page, like *markdown.Link) string
}

// Detectors each find the sites of one kind among the folders of a workspace.
var Detectors []func(from files.Source, dirs []string) []Dialect

// Dialects are those of a workspace. Most have none, and pay nothing.
type Dialects []Dialect

// Detect returns the dialects of a workspace.
func Detect(from files.Source, dirs []string) (found Dialects) {
	for _, detect := range Detectors {
		found = append(found, detect(from, dirs)...)
	}
	return found
}

// An Address names a page in one dialect.
type Address struct {
	Dialect int // its index in Dialects
	Name    string
}

// A Page is a markdown file as the dialects know it. A nil Page has no address, and its links ask for none.
type Page struct {
	Path string

	addresses []Address
	dialects  Dialects
}

// Page returns the page of a file, or nil if there is no dialect.
func (all Dialects) Page(file string, doc *markdown.Document) *Page {
	if len(all) == 0 {
		return nil
	}
	p := &Page{Path: file, dialects: all}
	for i, d := range all {
		for _, name := range d.Addresses(file, doc) {
			p.addresses = append(p.addresses, Address{i, name})
		}
	}
	return p
}

// Addresses returns those under which the page is published.
func (p *Page) Addresses() []Address {
	if p == nil {
		return nil
	}
	return p.addresses
}

// In returns the page's usual address in a dialect, or "".
func (p *Page) In(d Dialect) string {
	if i := slices.IndexFunc(p.Addresses(), func(a Address) bool { return p.dialects[a.Dialect] == d }); i >= 0 {
		return p.addresses[i].Name
	}
	return ""
}

// Asks returns the addresses that a link in the page asks for.
func (p *Page) Asks(l *markdown.Link) (asked []Address) {
	if p == nil || !l.Local() {
		return nil
	}
	for i, d := range p.dialects {
		if name := d.Asks(p, l); name != "" {
			asked = append(asked, Address{i, name})
		}
	}
	return asked
}
