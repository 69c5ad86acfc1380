package record_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestClaims(t *testing.T) {
	for written, want := range map[string]string{
		"- Forbids: `a` in `*.go`":                                                                  "forbids a in [*.go]",
		"- Forbids: `a` IN `./lib`, `cmd` and `Dockerfile`":                                         "forbids a in [lib cmd Dockerfile]",
		"- Forbids: `a`, `b` or ``c`d`` anywhere in `lib/`":                                         "forbids a in [lib/]; forbids b in [lib/]; forbids c`d in [lib/]",
		"- Forbids: `a` in files matching `*.go`":                                                   "forbids a in [*.go]",
		"- Forbids: `a` in lib/*.go":                                                                "forbids a in [lib/*.go]",
		"- Forbids: `a` in `**/*.go` (except `lib/**`, `x.go`)":                                     "forbids a in [**/*.go] except [lib/** x.go]",
		"- Forbids: `a`, but not in `lib`":                                                          "forbids a except [lib]",
		"- Forbids: `a` in `*.go`; use `b` in `c.go`":                                               "forbids a in [*.go]",
		"- Forbids: `a`, because of a bug in `conn.go`":                                             "forbids a unclear \"because of a bug in `conn.go`\"",
		"- Forbids: `a`; use `b`":                                                                   "forbids a",
		"- Forbids: `a` in `cmd`; `b` in `web`":                                                     "forbids a in [cmd] unclear \"in `web`\"",
		"- Forbids: `a` in `./...` as well as `./cmd/...`":                                          "forbids a in [** cmd]",
		"---\nforbids: |\n  a in x/\n  b\nrequires: none\n---":                                      "forbids a in [x/]; forbids b",
		"- Forbids: `a` in production code":                                                         `forbids a unclear "in production code"`,
		"- Forbids: `a` in tests":                                                                   `forbids a unclear "in tests"`,
		"- Forbids: `a` except in tests":                                                            `forbids a unclear "except in tests"`,
		"- Forbids: `a` for `lib/**`":                                                               "forbids a unclear \"for `lib/**`\"",
		"- Requires: `a` or `b` in `*.go`":                                                          "requires a|b in [*.go]",
		"- Requires: `a` and `b` in `*.go`":                                                         "requires a in [*.go]; requires b in [*.go]",
		"- Requires: `docker`\n- Requires: `psql` in production":                                    "",
		"- Requires: Go 1.26\n- Applies to: all teams":                                              "",
		"- Applies to: `Dockerfile`, and all of `ci/`":                                              "applies_to in [Dockerfile ci/]",
		"- Applies to: `src` except `src/old`\n- Requires: `a`":                                     "applies_to in [src] except [src/old]; requires a",
		"- Forbids: **`a`** (deprecated) — only in `cmd` and in `web`":                              "forbids a in [cmd web]",
		"- Forbids: `a` in:\n  - `cmd`\n  - `web`\n  - except `x`":                                  "forbids a in [cmd web] except [x]",
		"- Forbids:\n  1. `a` in `cmd`\n  2. `b` in `web`":                                          "forbids a in [cmd]; forbids b in [web]",
		"| Forbids | `a\\|b` in `cmd`<br>`c` |\n|-|-|\n| Status | Accepted |":                       "forbids a|b in [cmd]; forbids c",
		"- Forbids: `a` in `cmd`\n  - except `x`\n  - `b` replaces it":                              "forbids a in [cmd] except [x]",
		"- Forbids: `a` in `cmd`, except tests":                                                     `forbids a in [cmd] unclear "except tests"`,
		"- Forbids: importing `a` in `cmd`":                                                         "forbids unclear \"importing `a` in `cmd`\"",
		"- Requires: `a` (for TLS) in `p.yaml`":                                                     "requires a in [p.yaml]",
		"- Applies to: all Go code, except `*_test.go`":                                             "applies_to except [*_test.go]",
		"- Applies to: `cmd`; does not apply to `web`":                                              "applies_to in [cmd] except [web]",
		"- Applies to: cmd/**":                                                                      "applies_to in [cmd/**]",
		"---\napplies_to: N/A\n---":                                                                 "",
		"---\napplies_to: all teams\n---":                                                           "",
		"---\napplies_to: cmd, web\nrequires: [2, 3]\n---":                                          "applies_to in [cmd web]",
		"---\napplies_to: '**'\n---":                                                                "applies_to in [**]",
		"---\nforbids: a in cmd\n---":                                                               "forbids a in [cmd]",
		"---\nforbids: a under cmd/ (use b)\n---":                                                   "forbids a in [cmd/]",
		"---\nforbids: a in *.{go,ts}\n---":                                                         "forbids a in [*.{go,ts}]",
		"---\nforbids:\n  - in: cmd\n---":                                                           `forbids unclear "- in: cmd"`,
		"---\nforbids: sign in to it\n---":                                                          `forbids unclear "sign in to it"`,
		"---\nforbids: log in now in *.go, *.ts except x/**\n---":                                   "forbids log in now in [*.go *.ts] except [x/**]",
		"---\nforbids: FROM in Dockerfile\n---":                                                     "forbids FROM in [Dockerfile]",
		"---\napplies_to: lib\nrequires: Copyright\n---":                                            "applies_to in [lib]; requires Copyright",
		"---\napplies_to: lib\nrequires: ADR-3\n---":                                                "applies_to in [lib]",
		"## Forbids\n\nThese are gone:\n\n- `a` in `cmd`\n- `b`\n\nUse c.":                          "forbids a in [cmd]; forbids b",
		"## Applies to\n\n`cmd`\n\n## Requires\n\n`a`":                                              "applies_to in [cmd]; requires a",
		"## Forbids\n\n    a":                                                                       `forbids unclear "a"`,
		"## Forbids\n\nNone.\n\n## Requires\n\nA new cluster.":                                      "",
		"- Forbids: [`a`](https://example.com/a) in [`cmd`](../cmd)":                                "forbids a in [cmd]",
		"- Forbids: `[a-z](x)` in `cmd`":                                                            "forbids [a-z](x) in [cmd]",
		"- Forbids: [a](https://example.com/a) in `cmd/`":                                           "forbids unclear \"a in `cmd/`\"",
		"- Forbids: shared databases":                                                               `forbids unclear "shared databases"`,
		"- Requires: TLS in `deploy/`":                                                              "requires unclear \"TLS in `deploy/`\"",
		"- Forbids: `a` on the server":                                                              `forbids a unclear "on the server"`,
		"- Forbids: `a` in `cmd` and the tests":                                                     `forbids a in [cmd] unclear "and the tests"`,
		"- Forbids: `a` in `cmd` for speed":                                                         "forbids a in [cmd]",
		"- Forbids: `a`\n- Applies to: the backend":                                                 `forbids a unclear "the backend"`,
		"- Forbids: `a` in `cmd`\n- Applies to: the backend":                                        "forbids a in [cmd]",
		"- Forbids: `a`\n- Applies to: the whole repository":                                        "forbids a",
		"- Forbids: `a`\n- Applies to: all files except `x`":                                        "forbids a; applies_to except [x]",
		"- Forbids: `a`\n- Applies to: `cmd`, except tests":                                         `forbids a unclear "except tests"; applies_to in [cmd]`,
		"---\nforbids: a, b in x/\n---":                                                             `forbids in [x/] unclear "a, b in x/"`,
		"---\nforbids: f\\(a, b\\) in x/\n---":                                                      `forbids f\(a, b\) in [x/]`,
		"---\nforbids: a except x/\n---":                                                            "forbids a except [x/]",
		"## Decision\n\nText.\n\n- **Forbids:** `a` in `cmd`\n- Requires: `b`\n- Applies to: `web`": "forbids a in [cmd]; applies_to in [web]",
		"## Decision\n\n> Forbids: `a`":                                                             "",
		"## Decision\n\n#### Forbids\n\n`a`":                                                        "forbids a",
		"## Forbids\n\n- `a`\n- shared databases":                                                   `forbids a; forbids unclear "shared databases"`,
		"## Forbids\n\nIn the backend:\n\n- `a`":                                                    `forbids a unclear "In the backend:"`,
		"## Forbids\n\n### In cmd\n\n- `a`":                                                         `forbids a unclear "### In cmd"`,
		"## Forbids\n\n- `a` in `*.go`\n\nExcept in tests.":                                         `forbids a in [*.go] unclear "Except in tests."`,
		"- Forbids: `a` (backend only)":                                                             `forbids a unclear "(backend only)"`,
		"- Forbids: `a` in `cmd` (tests are exempt)":                                                `forbids a in [cmd] unclear "(tests are exempt)"`,
		"- Forbids: `a`: `cmd`":                                                                     "forbids a unclear \": `cmd`\"",
		"- Forbids: `a`\n- Applies to: the site and `cmd`":                                          `forbids a unclear "the site and"; applies_to in [cmd]`,
		"---\napplies_to: {a: b}\nforbids: a\n---":                                                  `forbids a unclear "{a: b}"`,
		"---\nrequires: {in: cmd/}\n---":                                                            `requires unclear "{in: cmd/}"`,
		"---\nrequires: docker\n---":                                                                "",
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
