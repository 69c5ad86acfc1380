package lsp_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

// A profile is a kind of editor.
type profile struct {
	name, encoding                   string
	resolves, appliesEdits, watching bool
}

var (
	resolving  = profile{name: "resolving", encoding: "utf-16", resolves: true, appliesEdits: true, watching: true}
	commanding = profile{name: "commanding", encoding: "utf-8", appliesEdits: true}
	plain      = profile{name: "plain", encoding: "utf-32", watching: true}
)

func (p profile) capabilities() object {
	codeAction := object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}}}
	if p.resolves {
		codeAction["dataSupport"], codeAction["resolveSupport"] = true, object{"properties": []string{"edit"}}
	}
	textDocument := object{
		"codeAction":     codeAction,
		"completion":     object{"completionItem": object{"labelDetailsSupport": true}},
		"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
		"hover":          object{"contentFormat": []string{"markdown"}},
		"rename":         object{"prepareSupport": true},
	}
	return object{
		"general":      object{"positionEncodings": []string{p.encoding}},
		"textDocument": textDocument,
		"window":       object{"showDocument": object{"support": true}},
		"workspace": object{
			"applyEdit":             p.appliesEdits,
			"workspaceEdit":         object{"documentChanges": true, "resourceOperations": []string{"create", "rename"}},
			"didChangeWatchedFiles": object{"dynamicRegistration": p.watching},
		},
	}
}

type (
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	location struct {
		URI   string
		Range span
	}
	files = map[string]string
)

// An editor is a client with buffers. Its paths are from root.
type editor struct {
	*client
	profile
	root     string
	buffers  files
	versions map[string]int
}

// newEditor writes files to a new folder, and connects to a server that is not yet initialized.
func newEditor(t *testing.T, p profile, disk files) *editor {
	e := &editor{profile: p, root: t.TempDir(), buffers: files{}, versions: map[string]int{}}
	e.client = connect(t)
	e.save(disk)
	return e
}

// edit opens a new folder of files in an editor.
func edit(t *testing.T, p profile, disk files) *editor {
	t.Helper()
	e := newEditor(t, p, disk)
	e.initialize(object{"rootUri": e.uri(".")})
	return e
}

// initialize returns the server's capabilities.
func (e *editor) initialize(params object) object {
	e.t.Helper()
	all := object{"processId": nil, "rootUri": nil, "capabilities": e.capabilities()}
	maps.Copy(all, params)
	result := decode[struct{ Capabilities object }](e.call("initialize", all))
	e.notify("initialized", object{})
	return result.Capabilities
}

func (e *editor) abs(file string) string { return filepath.Join(e.root, filepath.FromSlash(file)) }

func (e *editor) uri(file string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(e.abs(file)), "/")}).String()
}

// withoutRoot turns the URIs in a text into paths. The server spells the drive C: as "c%3A", as VS Code does.
func (e *editor) withoutRoot(text string) string {
	root, drive := e.uri(".")+"/", filepath.VolumeName(e.root)
	canonical := strings.Replace(root, drive, strings.ReplaceAll(strings.ToLower(drive), ":", "%3A"), 1)
	return strings.NewReplacer(root, "", canonical, "").Replace(text)
}

func (e *editor) path(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil {
		return uri
	}
	_, file, _ := strings.Cut(parsed.Path, filepath.ToSlash(e.root[len(filepath.VolumeName(e.root)):]))
	return cmp.Or(strings.TrimPrefix(file, "/"), ".")
}

func (e *editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

// save writes files behind the server's back.
func (e *editor) save(disk files) {
	e.t.Helper()
	for file, text := range disk {
		e.must(os.MkdirAll(filepath.Dir(e.abs(file)), 0o755))
		e.must(os.WriteFile(e.abs(file), []byte(text), 0o644))
	}
}

// The types of file event.
const (
	created = iota + 1
	changed
	deleted
)

// report sends file events, if the editor is one that does.
func (e *editor) report(kind int, paths ...string) {
	var events []object
	for _, file := range paths {
		events = append(events, object{"uri": e.uri(file), "type": kind})
	}
	if e.watching {
		e.notify("workspace/didChangeWatchedFiles", object{"changes": events})
	}
}

func (e *editor) text(file string) string {
	if text, open := e.buffers[file]; open {
		return text
	}
	text, _ := os.ReadFile(e.abs(file)) // a file that is yet to be created is empty
	return strings.TrimPrefix(string(text), "\ufeff")
}

func (e *editor) open(file string) {
	if _, open := e.buffers[file]; !open {
		e.openWith(file, e.text(file))
	}
}

func (e *editor) openWith(file, text string) {
	e.buffers[file], e.versions[file] = text, 1
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(file), "languageId": "markdown", "version": 1, "text": text}})
}

func (e *editor) close(file string) {
	delete(e.buffers, file)
	e.notify("textDocument/didClose", e.document(file))
}

func (e *editor) change(file string, changes ...object) {
	e.versions[file]++
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri(file), "version": e.versions[file]}, "contentChanges": changes})
}

// splice types over some bytes of a buffer.
func (e *editor) splice(file string, start, end int, typed string) {
	text := e.buffers[file]
	e.buffers[file] = text[:start] + typed + text[end:]
	e.change(file, object{"range": span{e.position(text, start), e.position(text, end)}, "text": typed})
}

func (e *editor) replace(file, old, typed string) {
	e.t.Helper()
	start := e.find(file, old)
	e.splice(file, start, start+len(old), typed)
}

func (e *editor) find(file, sought string) int {
	e.t.Helper()
	offset := strings.Index(e.text(file), sought)
	if offset < 0 {
		e.t.Fatalf("%s has no %q", file, sought)
	}
	return offset
}

func (e *editor) document(file string) object {
	return object{"textDocument": object{"uri": e.uri(file)}}
}

func (e *editor) cursor(file string, offset int) object {
	return with(e.document(file), "position", e.position(e.text(file), offset))
}

// on returns a cursor at the start of some text.
func (e *editor) on(file, sought string) object {
	e.t.Helper()
	return e.cursor(file, e.find(file, sought))
}

func with(params object, key string, value any) object {
	params[key] = value
	return params
}

func (e *editor) width(text string) int {
	switch e.encoding {
	case "utf-8":
		return len(text)
	case "utf-32":
		return utf8.RuneCountInString(text)
	}
	return len(utf16.Encode([]rune(text)))
}

func (e *editor) position(text string, offset int) position {
	before := text[:offset]
	return position{strings.Count(before, "\n"), e.width(before[strings.LastIndexByte(before, '\n')+1:])}
}

// offset is stricter than an editor: the position must be one that the text has.
func (e *editor) offset(text string, p position) int {
	e.t.Helper()
	start := 0
	for line, content := range strings.Split(text, "\n") {
		if line == p.Line {
			for column := range content + "\n" {
				if e.width(content[:column]) == p.Character {
					return start + column
				}
			}
		}
		start += len(content) + 1
	}
	e.t.Fatalf("there is no position %+v in %q", p, text)
	return 0
}

// expect awaits diagnostics with these codes, in order, and for an open file of its latest version.
func (e *editor) expect(file string, codes ...string) (found []diagnostic) {
	e.t.Helper()
	e.await(func() error {
		var got []string
		var p publication
		for uri, latest := range e.diagnostics {
			if e.path(uri) == file {
				p = latest
			}
		}
		for _, d := range p.Diagnostics {
			got = append(got, d.Code)
		}
		if _, open := e.buffers[file]; !slices.Equal(got, codes) || open && p.Version != e.versions[file] {
			return fmt.Errorf("%s has %+v; want %q", file, p, codes)
		}
		found = p.Diagnostics
		return nil
	})
	return found
}

func (e *editor) hover(file, sought string) string {
	e.t.Helper()
	return decode[struct{ Contents struct{ Value string } }](e.call("textDocument/hover", e.on(file, sought))).Contents.Value
}

func (e *editor) expectHover(file, sought, want string) {
	e.t.Helper()
	if got := e.hover(file, sought); !strings.Contains(got, want) {
		e.t.Errorf("hover on %s is %q; want %q in it", sought, got, want)
	}
}
