package config

import "testing"

func TestGlobOfAFoldersContents(t *testing.T) {
	for _, test := range []struct {
		glob Glob
		path string
		want bool
	}{
		{"rfc-*/**", "rfc-1.md", false},
		{"rfc-*/**", "rfc-1/", true},
		{"rfc-*/**", "rfc-1/costs.md", true},
		{"rfc-*/**", "rfc-1/a/b.md", true},
		{"**/rfc-*/**", "docs/rfc-1.md", false},
		{"{rfc-*/**,adr-*/**}", "rfc-1.md", false},
		{"{rfc-*/**,adr-*/**}", "adr-1.md", false},
		{"{rfc-*/**,adr-*/**}", "adr-1/a.md", true},
		{"src/db/**", "src/db", true},
		{"rfc-*", "rfc-1.md", true},
		{"rfc-*", "rfc-1/costs.md", true},
		{"**", "a.md", true},
	} {
		if got := test.glob.Match(test.path); got != test.want {
			t.Errorf("%s matches %s: %v", test.glob, test.path, got)
		}
	}
}
