package record_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestClaims(t *testing.T) {
	for written, want := range map[string]string{
		"- Forbids: `a` in `*.go`":                                "forbids a in [*.go]",
		"- Forbids: `a` IN `./lib`, `cmd` and `Dockerfile`":       "forbids a in [lib cmd Dockerfile]",
		"- Forbids: `a`, `b` or ``c`d`` anywhere in `lib/`":       "forbids a in [lib/]; forbids b in [lib/]; forbids c`d in [lib/]",
		"- Forbids: `a` in files matching `*.go`":                 "forbids a in [*.go]",
		"- Forbids: `a` in lib/*.go":                              "forbids a in [lib/*.go]",
		"- Forbids: `a` in `**/*.go` (except `lib/**`, `x.go`)":   "forbids a in [**/*.go] except [lib/** x.go]",
		"- Forbids: `a`, but not in `lib`":                        "forbids a except [lib]",
		"- Forbids: `a` in `*.go`; use `b` in `c.go`":             "forbids a in [*.go]",
		"- Forbids: `a`, because of a bug in `conn.go`":           "forbids a",
		"- Forbids: `a` in production code":                       `forbids a unclear "in production code"`,
		"- Forbids: `a` in tests":                                 `forbids a unclear "in tests"`,
		"- Forbids: `a` except in tests":                          `forbids a unclear "except in tests"`,
		"- Forbids: `a` for `lib/**`":                             "forbids a unclear \"for `lib/**`\"",
		"- Requires: `a` or `b` in `*.go`":                        "requires a|b in [*.go]",
		"- Requires: `a` and `b` in `*.go`":                       "requires a in [*.go]; requires b in [*.go]",
		"- Requires: `docker`\n- Requires: `psql` in production":  "",
		"- Requires: Go 1.26\n- Applies to: all teams":            "",
		"- Applies to: `Dockerfile`, and all of `ci/`":            "applies_to in [Dockerfile ci/]",
		"- Applies to: `src` except `src/old`\n- Requires: `a`":   "applies_to in [src] except [src/old]; requires a",
		"---\nforbids: sign in page\n---":                         "forbids sign in page",
		"---\nforbids: log in now in *.go, *.ts except x/**\n---": "forbids log in now in [*.go *.ts] except [x/**]",
		"---\nforbids: FROM in Dockerfile\n---":                   "forbids FROM in [Dockerfile]",
		"---\napplies_to: lib\nrequires: Copyright\n---":          "applies_to in [lib]; requires Copyright",
		"---\napplies_to: lib\nrequires: ADR-3\n---":              "applies_to in [lib]",
		"---\nrequires: docker\n---":                              "",
	} {
		var got []string
		for _, c := range parse("adr/0001-a.md", written+"\n").Records[0].Claims {
			spelled := strings.TrimSpace(string(c.Key) + " " + c.Pattern)
			if c.Globs != nil {
				spelled += fmt.Sprint(" in ", c.Globs)
			}
			if c.Except != nil {
				spelled += fmt.Sprint(" except ", c.Except)
			}
			if c.Unclear != "" {
				spelled += fmt.Sprintf(" unclear %q", c.Unclear)
			}
			got = append(got, spelled)
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, want %q", written, got, want)
		}
	}
}
