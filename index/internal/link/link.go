// Package link knows the ways in which a link can be read, and how each of them spells one.
//
// A link is read first as a path, as GitHub does. If nothing is there, a site or a wiki may still
// give it a meaning: its Dialect turns the link into addresses, such as a route or a page's name,
// and the index finds the page that has one of them.
package link

import (
	"iter"

	"declog/index/markdown"
)

// A Dialect is how one site or wiki reads links. It must answer from its arguments and from what it
// knew when it was made, since the index keeps its answers until their file changes.
type Dialect interface {
	// Publish says what becomes of a page. With no address, it is not the dialect's.
	Publish(file string, doc *markdown.Document) Publication
	// Read says what a link in a page asks for, or returns nil if the dialect does not read it.
	Read(from *Page, l *markdown.Link) *Reading
	// Spell returns the path, in like's notation, that leads from one page to another, or "" if there is none.
	Spell(from, to *Page, like Example) string
}

// An Example is a link, with the page that it stands in and the file that it leads to.
type Example struct {
	*markdown.Link
	From, To *Page
}

// A Publication is what a dialect makes of a page.
type Publication struct {
	Addresses []string // the usual one first
	Names     []string // as written; one index is the same kind of name for every page
	Anchors   []markdown.Anchor
	Includes  bool // it takes in other text, which may have more anchors
	Omitted   bool // no link reaches it
}

// A Reading is what a link asks for. The first of its fields that finds a file says where the link leads.
type Reading struct {
	Paths     []string // of files that it names outright
	Addresses []string

	// Name is the address that the page would share with its namesakes, and Fit ranks those: 0 is no fit.
	// The best is the page if Loose or Route is set, and otherwise only what the link may have meant.
	Name  string
	Fit   func(*Page) int
	Loose bool
	// Route is set if the link is a page's URL, which may work as long as any page has its name.
	Route bool

	// Served, if not nil, returns the files that may be at its address, though they are not indexed.
	Served func(isFolder func(string) bool) []string
	// FileName is set if a file of this name will do, wherever it is.
	FileName string

	// Source is where the file would be, less any .md, if it is not to be had by reading the link as a path.
	// If that is not known, it is the first of Places whose folder exists.
	Source string
	Places func() []string
	// Open is set if the site may have something there that declog cannot see,
	// and OpenElsewhere if that holds only outside its folders.
	Open, OpenElsewhere bool
}

// How well a page fits a route.
const (
	Named  = 1 + iota // it has the route's last name
	Likely            // and that is enough, unless the route names another folder of the site
	Placed            // it is in the route's folder too; more is better
)

// Dialects are those of a workspace.
type Dialects []Dialect

// An Address names a page in one dialect.
type Address struct {
	Dialect int // its index in Dialects
	Name    string
}

// A Page is a file as the dialects know it. A nil Page has no address, and its links ask for none.
type Page struct {
	Path string

	published []published // only in the dialects that have it
	addresses []Address
}

type published struct {
	Publication
	dialect Dialect
	index   int // of dialect
}

// Page returns the page of a file. doc is nil for one that is not markdown.
func (all Dialects) Page(file string, doc *markdown.Document) *Page {
	p := &Page{Path: file}
	for i := 0; i < len(all) && doc != nil; i++ {
		out := all[i].Publish(file, doc)
		if len(out.Addresses) > 0 {
			p.published = append(p.published, published{out, all[i], i})
		}
		for j := 0; j < len(out.Addresses) && !out.Omitted; j++ {
			p.addresses = append(p.addresses, Address{i, out.Addresses[j]})
		}
	}
	return p
}

// Addresses returns those under which the page can be reached.
func (p *Page) Addresses() []Address {
	if p == nil {
		return nil
	}
	return p.addresses
}

// In returns the page's addresses in one dialect, the usual one first.
func (p *Page) In(d Dialect) []string { return p.by(d).Addresses }

// Names returns the page's names in one dialect.
func (p *Page) Names(d Dialect) []string { return p.by(d).Names }

func (p *Page) by(d Dialect) Publication {
	for i := 0; p != nil && i < len(p.published); i++ {
		if p.published[i].dialect == d {
			return p.published[i].Publication
		}
	}
	return Publication{}
}

// Read yields each reading of a link in the page, with the index of its dialect.
func (p *Page) Read(l *markdown.Link) iter.Seq2[int, *Reading] {
	return func(yield func(int, *Reading) bool) {
		for i := 0; p != nil && l.Local() && i < len(p.published); i++ {
			if r := p.published[i].dialect.Read(p, l); r != nil && !yield(p.published[i].index, r) {
				return
			}
		}
	}
}

// Asks returns the addresses and the paths that a link in the page may ask for.
func (p *Page) Asks(l *markdown.Link) (addresses []Address, paths []string) {
	for i, r := range p.Read(l) {
		for _, name := range r.Addresses {
			addresses = append(addresses, Address{i, name})
		}
		if r.Name != "" {
			addresses = append(addresses, Address{i, r.Name})
		}
		paths = append(paths, r.Paths...)
	}
	return addresses, paths
}
