package forge

import "testing"

func TestFromRemote(t *testing.T) {
	const github = "https://github.com/acme/parcels/blob/{commit}/{path}"
	for remote, want := range map[string]Pattern{
		"git@github.com:acme/parcels.git":                    github,
		"ssh://git@ssh.github.com:443/acme/parcels":          github,
		"https://ana:secret@github.com/acme/parcels.git/":    github,
		"https://secret@github.com/acme/parcels?key=secret":  github,
		"https://gitlab.example.com:8443/a/b/c.git":          "https://gitlab.example.com:8443/a/b/c/-/blob/{commit}/{path}",
		"git@bitbucket.org:acme/parcels.git":                 "https://bitbucket.org/acme/parcels/src/{commit}/{path}",
		"https://codeberg.org/acme/parcels":                  "https://codeberg.org/acme/parcels/src/commit/{commit}/{path}",
		"git@git.sr.ht:~ana/parcels":                         "https://git.sr.ht/~ana/parcels/tree/{commit}/item/{path}",
		"git@ssh.dev.azure.com:v3/acme/post/parcels":         "https://dev.azure.com/acme/post/_git/parcels?version=GC{commit}&path=/{path}",
		"https://acme@dev.azure.com/acme/post/_git/parcels":  "https://dev.azure.com/acme/post/_git/parcels?version=GC{commit}&path=/{path}",
		"https://ana:sec/ret@github.com/acme/parcels":        "",
		"https://github.com/sec/ret@github.com/acme/parcels": "",
		"ana:secret@github.com:acme/parcels":                 "",
		"git@github.com-work:acme/parcels.git":               "",
		"https://git.example.com/acme/parcels":               "",
		"javascript://github.com/a/%0Aalert(1)":              "",
		"/srv/github.com/acme/parcels":                       "",
		"":                                                   "",
	} {
		if got := FromRemote(remote); got != want {
			t.Errorf("FromRemote(%q) = %q, want %q", remote, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for address, want := range map[string]string{
		"https://github.com/acme/parcels":                  "https://github.com/acme/parcels/blob/c0ffee/docs/a%20%26%23.md",
		"https://github.com/acme/parcels/blob/main/":       "https://github.com/acme/parcels/blob/main/docs/a%20%26%23.md",
		"https://ana:secret@example.com/{commit}":          "https://example.com/c0ffee/docs/a%20%26%23.md",
		"https://example.com/browse/{path}?at={commit}":    "https://example.com/browse/docs/a%20%26%23.md?at=c0ffee",
		"https://example.com/view?file={path}&at={commit}": "https://example.com/view?file=docs/a%20%26%23.md&at=c0ffee",
		"javascript:alert(1)//{path}":                      "",
		"example.com/parcels":                              "",
	} {
		pattern, err := Parse(address)
		if got := pattern.URL("c0ffee", "docs/a &#.md"); got != want || (err != nil) != (want == "") {
			t.Errorf("Parse(%q) gives %q, %v; want %q", address, got, err, want)
		}
	}
}
