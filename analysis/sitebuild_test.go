package analysis_test

import (
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// A builtPage is what a generator made of one file.
type builtPage struct {
	url    string
	source string // "" for a page that no markdown file is behind
	ids    []string
	links  map[string]string // by their text
}

var (
	sourceMark  = regexp.MustCompile(`BuiltFrom([0-9]+)`)
	writtenLink = regexp.MustCompile(`^ADR-\d+$`) // as declog writes one for a relation
)

// build runs the real generator on some files, and returns what it made of each numbered link.
func (c *siteCase) build(t *testing.T, fs files) verdicts {
	t.Helper()
	root, sources := t.TempDir(), []string{}
	for file, text := range fs {
		if path.Ext(file) == ".md" && path.Base(file) != "SUMMARY.md" {
			text += fmt.Sprintf("\nBuiltFrom%d\n", len(sources))
			sources = append(sources, file)
		}
		writeFile(t, root, file, text)
	}
	modules := filepath.Join(*generators, c.name, "node_modules")
	if err := os.Symlink(modules, filepath.Join(root, "node_modules")); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), "sh", "-c", c.command)
	cmd.Dir, cmd.Env = root, append(os.Environ(), "PATH="+filepath.Join(modules, ".bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", c.command, err, out)
	}

	pages, found := readSite(t, os.DirFS(filepath.Join(root, "out")), c.base, sources), verdicts{}
	for _, page := range pages {
		for text, href := range page.links {
			if page.source != "" {
				found[text] = visit(pages, page, href)
			}
		}
	}
	return found
}

// readSite returns the files of a built site by their URLs.
func readSite(t *testing.T, out fs.FS, base string, sources []string) map[string]*builtPage {
	t.Helper()
	pages := map[string]*builtPage{}
	err := fs.WalkDir(out, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		page := &builtPage{url: base + file, links: map[string]string{}}
		if pages[page.url] = page; path.Ext(file) != ".html" {
			return nil
		}
		text, err := fs.ReadFile(out, file)
		if err != nil {
			return err
		}
		doc, err := html.Parse(strings.NewReader(string(text)))
		if err != nil {
			return err
		}
		var shown []string
		for node := range doc.Descendants() {
			if m := sourceMark.FindStringSubmatch(node.Data); m != nil && node.Parent.Data == "p" {
				shown = append(shown, sources[number(m[1])])
			}
			for _, a := range node.Attr {
				if a.Key == "id" {
					page.ids = append(page.ids, a.Val)
				} else if a.Key == "href" && node.FirstChild != nil && (numberedLink.MatchString(node.FirstChild.Data) || writtenLink.MatchString(node.FirstChild.Data)) {
					page.links[node.FirstChild.Data] = a.Val
				}
			}
		}
		if len(shown) == 1 { // a blog's front page and a book's print page show several
			page.source = shown[0]
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

// visit follows a link as a browser and a static host would. Like most hosts, this one adds .html or /index.html.
func visit(pages map[string]*builtPage, from *builtPage, href string) string {
	to, err := (&url.URL{Path: from.url}).Parse(href)
	if err != nil {
		return dead
	}
	for _, suffix := range []string{"", "index.html", ".html", "/index.html"} {
		switch page := pages[to.Path+suffix]; {
		case page == nil:
		case to.Fragment != "" && !slices.Contains(page.ids, to.Fragment):
			return noAnchor
		case page.source == "":
			return served
		default:
			return page.source
		}
	}
	return dead
}
