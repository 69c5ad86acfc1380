package schema_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"declog/index/schema"
	"declog/index/source"
)

type files map[string]string

func (f files) read(path string) (string, error) {
	if text, ok := f[path]; ok {
		return text, nil
	}
	return "", fs.ErrNotExist
}

const typed = `
version: 2
definitions:
  day: {type: string, format: date}
  decision:
    type: object
    required: [id]
    additionalProperties: false
    properties:
      id: {type: string, pattern: '^ADR-\d{4}$'}
      status: {enum: [proposed, accepted]}
      date: {$ref: '#/definitions/day'}
      number: {const: 12}
      tags: {type: array, items: {type: string}, maxItems: 3}
      owner: {anyOf: [{type: 'null'}, {type: object, required: [name]}]}
      size: {oneOf: [{type: integer}, {type: boolean}]}
      notes: {}
  event:
    oneOf:
      - {properties: {kind: {const: opened}, at: {$ref: '#/definitions/day'}}, required: [kind, at]}
      - {properties: {kind: {const: closed}, n: {minimum: 1}}, required: [kind], additionalProperties: false}
`

func load(t testing.TB) *schema.Schema {
	s, fault := schema.Load(schema.Source{Path: "s.yaml", Typed: true}, files{"s.yaml": typed}.read)
	if fault != nil {
		t.Fatal(fault)
	}
	return s
}

// marked gives each problem after the text that it marks.
func marked(text string, problems []schema.Problem) string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, fmt.Sprintf("«%s» %s", p.Span.In(text), p))
	}
	return strings.Join(lines, "\n")
}

// savings are the ways in which editors save the same text.
var savings = map[string]func(string) string{
	"LF":   func(text string) string { return text },
	"CRLF": func(text string) string { return source.BOM + strings.ReplaceAll(text, "\n", "\r\n") },
}

// multiplied returns ten steps of a format that takes the numbers of this step and of the last.
func multiplied(format string) (text string) {
	for i := range 10 {
		text += fmt.Sprintf(format, i+1, i)
	}
	return text
}

func TestFrontMatter(t *testing.T) {
	const id = "id: ADR-0001\n"
	s := load(t)
	for name, c := range map[string]struct{ yaml, want string }{
		"a date is a string":  {id + "date: 2026-01-05\n", ""},
		"zeros are not octal": {id + "number: 0012\n", ""},
		"hexadecimal":         {id + "number: 0xC\n", ""},
		"no is a word":        {id + "tags: [no, .inf]\n", ""},
		"merged keys lose":    {id + "notes: &n {id: 7, status: accepted}\n<<: *n\n", ""},
		"empty":               {"", `«---» id: "id" is required; add it`},
		"format":              {id + "date: 2026-02-30 # soon\n", `«2026-02-30» date: "2026-02-30" is not a valid date`},
		"quoted":              {`id: "ADR \"1" # c` + "\n", `«"ADR \"1"» id: "ADR \"1" does not match ^ADR-\d{4}$`},
		"left empty":          {id + "status:\n", `«status» status: null is not one of "proposed", "accepted"`},
		"unknown key":         {id + "colour: red\n", `«colour» colour: the key "colour" is not allowed; remove it or correct its name`},
		"after wide letters":  {id + "tags: [é😀, 7, b]\n", `«7» tags.1: 7 is of type number, not string`},
		"whole list":          {id + "tags: [a, b, c, d]\n", `«tags» tags: ["a","b","c","d"] fails maxItems: got 4, want 3`},
		"likely alternative":  {id + "owner:\n  team: a\n", `«owner» owner.name: "name" is required; add it`},
		"no alternative":      {id + "size: L\n", `«L» size: it fits none of the alternatives: ("L" is of type string, not integer) ("L" is of type string, not boolean)`},
		"repeated key":        {id + "'id': ADR-0002\n", `«'id'» id: the key "id" is repeated; keep one`},
		"syntax":              {id + "notes: a: b\n", `«notes: a: b» not valid YAML: mapping values are not allowed in this context`},
		"placeholder":         {"id: {{id}}\n", `«{id}}» a key must be text, not a list or a mapping; quote a value that starts with {{`},
		"alias cycle":         {"notes: &a [*a]\n", `«*a» the alias *a is inside the value that it names`},
		"alias bomb": {
			"a0: &a0 x\n" + multiplied("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d, *a%[2]d, *a%[2]d]\n"),
			"«a0: &a0 x» there are more than 100000 values once aliases are expanded",
		},
	} {
		for saving, save := range savings {
			text := save("---\n" + c.yaml + "---\n# Title\n")
			if got := marked(text, s.CheckDocument(schema.Decision, schema.ParseDocument("a.md", text))); got != c.want {
				t.Errorf("%s, %s:\n got %s\nwant %s", name, saving, got, c.want)
			}
		}
	}
}

func TestFences(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "there is no front matter",
		"# Title\n\n---\n":               "there is no front matter",
		"---\nid: ADR-0001\n\n# Title\n": "is not closed",
		"id: 1\n---\n# Title\n":          "«1» id: ",
	} {
		if got := marked(text, load(t).CheckDocument(schema.Decision, schema.ParseDocument("a.md", text))); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestEvents(t *testing.T) {
	const events = `{"kind": "opened", "at": "2026-01-05"}

  {"kind": "opened", "at" : "soon"}
{"kind": "closed", "by": {"a": [1]}}
{"kind": "opened"}
{"kind": "closed", "kind": "opened"}
{"kind": "closed"} {}
{"kind": "closed", "n": 1e9999999999}
{"kind":`
	want := []string{
		`1 opened `,
		`3 opened «"soon"» at: "soon" is not a valid date`,
		`4 closed «"by"» by: the key "by" is not allowed; remove it or correct its name`,
		`5 opened «{"kind": "opened"}» at: "at" is required; add it`,
		`6  «"kind"» kind: the key "kind" is repeated; keep one`,
		`7  «{"kind": "closed"} {}» not valid JSON: invalid character '{' after top-level value`,
		`8  «1e9999999999» the number 1e9999999999 is out of range`,
		`9  «{"kind":» not valid JSON: unexpected end of JSON input`,
	}
	for saving, save := range savings {
		var got []string
		for line := range load(t).CheckEvents(save(events)) {
			got = append(got, fmt.Sprintf("%d %s %s", line.Number, line.Kind, marked(save(events), line.Problems)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got\n%s", saving, strings.Join(got, "\n"))
		}
	}
}

func TestFaults(t *testing.T) {
	const rule = "definitions:\n  rule:\n    "
	for text, want := range map[string]string{
		"":                                      "w/s.yaml:1: there is no JSON Schema at definitions.decision",
		rule + "a: b: c":                        "w/s.yaml:3: not valid YAML",
		rule + "required: id":                   `w/s.yaml:3: not a valid JSON Schema: definitions.rule.required: "id" is of type string, not array`,
		rule + "type: text":                     `w/s.yaml:3: not a valid JSON Schema: definitions.rule.type: "text" is not one of "array"`,
		rule + "pattern: (?=a)":                 `w/s.yaml:3: not a valid JSON Schema: definitions.rule.pattern: "(?=a)" is not an RE2 pattern`,
		rule + "$ref: '#/definitions/x'":        `w/s.yaml:3: the $ref "#/definitions/x" points at nothing`,
		rule + "$ref: https://a.invalid/s.json": `w/s.yaml:3: the $ref "https://a.invalid/s.json" is refused`,
		rule + "$ref: ../../part.json":          `w/s.yaml:3: the $ref "../../part.json" is refused`,
		rule + "$ref: /part.json":               `w/s.yaml:3: the $ref "/part.json" is refused`,
		rule + "$ref: '%2e%2e/%2e%2e/a.json'":   `is refused`,
		rule + "$ref: gone.json":                `w/s.yaml:3: the $ref "gone.json" fails: the file cannot be read`,
		rule + "$ref: ../part.json":             `part.json:2: not a valid JSON Schema: minimum:`,
		rule + "items: {not: {$ref: '#/definitions/rule/items'}}":                                                                                "w/s.yaml:3: this schema refers back to itself",
		rule + "$ref: '#/definitions/a10'\n  a0: {}\n" + multiplied("  a%d: {allOf: [&r%d {$ref: '#/definitions/a%[2]d'}, *r%[2]d, *r%[2]d]}\n"): "more than 10000 subschemas",
	} {
		_, fault := schema.Load(schema.Source{Path: "w/s.yaml", Typed: true}, files{"w/s.yaml": text, "part.json": "{\n\t\"minimum\": \"1\"}"}.read)
		if fault == nil || !strings.Contains(fault.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", text, fault, want)
		}
	}
}

func TestCacheFollowsReferredFiles(t *testing.T) {
	var cache schema.Cache
	from := schema.Source{Path: "a #1/s.yaml"}
	disk := files{from.Path: "properties: {id: {$ref: id.json}, parent: {$ref: '#'}}", "a #1/id.json": `{"type": "string"}`}
	first, fault := cache.Load(from, disk.read)
	if fault != nil {
		t.Fatal(fault)
	}
	if again, _ := cache.Load(from, disk.read); again != first {
		t.Error("an unchanged schema was compiled again")
	}
	disk["a #1/id.json"] = `{"type": "integer"}`
	changed, _ := cache.Load(from, disk.read)
	d := schema.ParseDocument("a.md", "---\nid: 1\n---\n")
	if before, after := first.CheckDocument(schema.Record, d), changed.CheckDocument(schema.Record, d); len(before) != 1 || len(after) != 0 {
		t.Errorf("before the change %v, after it %v", before, after)
	}
}

func TestPlace(t *testing.T) {
	for file, want := range map[string]string{
		"shop/decisions/ADR-1.md":      ". decision",
		"a/b/shop/rules/RULE-1.md":     "a/b rule",
		"a/shop/history/events.jsonl":  "a event",
		"decisions/ADR-1.md":           " ",
		"shop/decisions/README.md":     " ",
		"shop/decisions/old/ADR-01.md": " ",
	} {
		if wiki, typ := schema.Place(file); wiki+" "+string(typ) != want {
			t.Errorf("%s: got %q %q, want %q", file, wiki, typ, want)
		}
	}
}

func FuzzSpansStayInText(f *testing.F) {
	f.Add("---\nid: &a [*a, \"é\", 1e400]\ndate: |\n  x\u2028y\nsize: !!int z\n---\n")
	f.Add("---\nid: 0089\n? a\n<<: [{tags: 1_0.5}]\n---\n")
	f.Add(`{"kind": "closed", "n": [0.5, {"a": null}]}`)
	s := load(f)
	f.Fuzz(func(t *testing.T, text string) {
		problems := s.CheckDocument(schema.Decision, schema.ParseDocument("a.md", text))
		for line := range s.CheckEvents(text) {
			problems = append(problems, line.Problems...)
		}
		for _, p := range problems {
			if p.Span.Len() < 0 || !source.Range(0, len(text)).Covers(p.Span) || p.Message == "" {
				t.Errorf("%+v in %d bytes", p, len(text))
			}
		}
	})
}
