// Package forge says where a repository's files are on the web.
package forge

import (
	"cmp"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"declog/index/lazy"
)

// A Pattern is the web address of a file, with {path} and perhaps {commit} in it. It has no credentials.
type Pattern string

// layouts are the hosts that are known by name, and what each puts after a repository's address.
var layouts = []struct {
	host func() *regexp.Regexp
	rest Pattern
}{
	{lazy.Regexp(`^github\.|\.ghe\.com$`), "/blob/{commit}/{path}"},
	{lazy.Regexp(`^gitlab\.`), "/-/blob/{commit}/{path}"},
	{lazy.Regexp(`^bitbucket\.org$`), "/src/{commit}/{path}"},
	{lazy.Regexp(`^(gitea|forgejo)\.|^codeberg\.org$`), "/src/commit/{commit}/{path}"},
	{lazy.Regexp(`^git\.sr\.ht$`), "/tree/{commit}/item/{path}"},
	{lazy.Regexp(`^dev\.azure\.com$`), "?version=GC{commit}&path=/{path}"},
}

var (
	shortSSH = lazy.Regexp(`^([^/:]+):/?([^/].*)$`) // git@github.com:acme/parcels.git
	// A name such as github.com-work is an alias in someone's SSH settings.
	publicHost = lazy.Regexp(`^(?:(?:alt)?ssh\.|www\.)?([a-z0-9.-]+\.[a-z]+)$`)
	repository = lazy.Regexp(`^((?:/[\w.~%-]+){2,})/?$`)
	azureSSH   = lazy.Regexp(`^/v3(/[^/]+/[^/]+)`)
	ofFiles    = lazy.Regexp(`^/[^/]+/.+/(blob|tree|src|raw)/`)
)

// FromRemote returns the pattern for the address of a git remote, or "" if its host is not known.
func FromRemote(remote string) Pattern {
	u, err := url.Parse(shortSSH().ReplaceAllString(remote, "ssh://$1/$2"))
	if err != nil {
		return ""
	}
	host, repo := publicHost().FindStringSubmatch(strings.ToLower(u.Hostname())), repository().FindStringSubmatch(u.EscapedPath())
	if host == nil || repo == nil {
		return ""
	}
	site, path := "https://"+host[1], strings.TrimSuffix(repo[1], ".git")
	if isWeb(u) { // the port of any other protocol is not the site's
		site = u.Scheme + "://" + u.Host
	} else if host[1] == "dev.azure.com" {
		path = azureSSH().ReplaceAllString(path, "$1/_git")
	}
	for _, layout := range layouts {
		if layout.host().MatchString(host[1]) {
			return Pattern(site+path) + layout.rest
		}
	}
	return ""
}

func isWeb(u *url.URL) bool { return (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" }

// Parse reads an address that the user gave: a pattern, a repository on a known host, or what goes before a path.
func Parse(address string) (Pattern, error) {
	u, err := url.Parse(address)
	if err != nil || !isWeb(u) {
		return "", errors.New("give a web address, as in https://git.example.com/parcels/blob/{commit}/{path}")
	}
	if known := FromRemote(address); known != "" && !ofFiles().MatchString(u.Path) && !strings.Contains(address, "{") {
		return known, nil
	}
	u.User, u.Fragment = nil, ""
	if !strings.Contains(address, "{path}") {
		u = u.JoinPath("{path}")
	}
	return Pattern(strings.NewReplacer("%7B", "{", "%7D", "}").Replace(u.String())), nil
}

// URL returns the address of a file or a folder at a commit.
func (p Pattern) URL(commit, file string) string {
	if file == "." {
		file = ""
	}
	// Escaped as for a query, it is right in a path too.
	escaped := strings.NewReplacer("%2F", "/", "+", "%20").Replace(url.QueryEscape(file))
	return strings.NewReplacer("{commit}", cmp.Or(commit, "HEAD"), "{path}", escaped).Replace(string(p))
}
