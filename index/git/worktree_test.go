package git_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"declog/index"
)

func (s scratch) write(file, text string) {
	s.t.Helper()
	file = filepath.Join(s.root, file)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		s.t.Fatal(err)
	}
}

func (s scratch) commitAll(message string) {
	s.git("", "add", "-A")
	s.git("", "commit", "-m", message)
}

func (s scratch) snapshot() index.Snapshot {
	s.t.Helper()
	w, err := index.Open(s.t.Context(), index.Options{Root: s.root})
	if err != nil {
		s.t.Fatal(err)
	}
	return w.Snapshot()
}

func TestPathsOutsideASparseCheckout(t *testing.T) {
	for _, test := range []struct{ set, want []string }{
		{[]string{"--no-cone", "/*", "!/adr/old/"}, []string{"adr/old/2.md"}},
		{[]string{"--cone", "adr/new"}, []string{"adr/old/2.md"}},
		{[]string{"--cone", "--sparse-index", "adr/new"}, []string{"adr/old/"}},
	} {
		s := newScratch(t)
		for _, file := range []string{"adr/1.md", "adr/old/2.md", "adr/new/3.md", "adr/new/deleted.md"} {
			s.write(file, "# Text\n")
		}
		s.commitAll("Start")
		s.git("", append([]string{"sparse-checkout", "set"}, test.set...)...)
		if err := os.Remove(filepath.Join(s.root, "adr/new/deleted.md")); err != nil {
			t.Fatal(err)
		}
		now := s.snapshot()
		if got := now.PathsOutsideCheckout("adr"); !slices.Equal(got, test.want) {
			t.Errorf("%v leaves out %v, want %v", test.set, got, test.want)
		}
		for file, want := range map[string]bool{"adr/old/2.md": true, "adr/old": true, "adr": false, "adr/1.md": false, "adr/new/deleted.md": false, "adr/ol": false} {
			if now.OutsideCheckout(file) != want {
				t.Errorf("%v: %s is outside: %v", test.set, file, !want)
			}
		}
	}
}

func TestALinkCheckedOutAsTextIsALink(t *testing.T) {
	s := newScratch(t)
	s.git("", "config", "core.symlinks", "false")
	s.write("docs/page.md", "# Page\n")
	for link, target := range map[string]string{"README.md": "docs/page.md", "manual": "docs", "loop.md": "loop.md", "out.md": "../out.md", "replaced.md": "docs/page.md"} {
		s.git("", "update-index", "--add", "--cacheinfo", "120000,"+s.git(target, "hash-object", "-w", "--stdin")+","+link)
	}
	s.git("", "checkout-index", "--all")
	s.write("replaced.md", "# Its own text\n")
	s.write("../out.md", "# Outside\n")

	now := s.snapshot()
	if got, want := slices.Sorted(now.Indexed()), []string{"docs/page.md", "replaced.md"}; !slices.Equal(got, want) {
		t.Errorf("indexed %v, want %v", got, want)
	}
	if got, want := now.Symlinks(), []string{"README.md", "loop.md", "manual", "out.md"}; !slices.Equal(got, want) {
		t.Errorf("the links are %v, want %v", got, want)
	}
	for file, want := range map[string]string{"README.md": "# Page\n", "manual/page.md": "# Page\n", "loop.md": "", "out.md": ""} {
		if got, err := now.ConfinedText(file); got != want || (err == nil) != (want != "") {
			t.Errorf("%s holds %q, %v; want %q", file, got, err, want)
		}
	}
	for file, want := range map[string]string{"README.md": "docs/page.md", "out.md": "out.md"} {
		if got := index.TextLinks(s.root)(file); got != want {
			t.Errorf("%s leads to %s, want %s", file, got, want)
		}
	}
}
