package schema

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"declog/index/source"
)

// A Reader returns the text of a file, given its path from the root.
type Reader func(path string) (string, error)

// A Source names a schema file.
type Source struct {
	Path string // from the root
	// Typed is set for a wiki's schema, which has a definition for each type. Any other is for a Record.
	Typed bool
}

// rootURL stands for the root in the compiler's addresses. It is not "/", so that a $ref that
// climbs out of the root can be told from one that stays in.
const rootURL = "file:///declog-root/"

// Load reads and compiles a schema, and the files that it refers to.
func Load(from Source, read Reader) (*Schema, *Fault) {
	l := &loader{read: read, files: map[string]*file{}}
	address := rootURL + (&url.URL{Path: from.Path}).EscapedPath()
	var fault *Fault
	if l.main, fault = l.open(from.Path); fault != nil {
		return nil, fault
	}
	s := &Schema{file: l.main, definitions: map[Type]*jsonschema.Schema{}}
	types := []Type{Record}
	if from.Typed {
		all := l.main.root.children["definitions"]
		types = slices.DeleteFunc(slices.Clone(WikiTypes), func(t Type) bool { return all == nil || all.children[string(t)] == nil })
		if len(types) == 0 {
			return nil, l.main.fault(l.main.root.at("definitions").place(), "there is no JSON Schema at definitions.decision, definitions.rule or definitions.event")
		}
		if version := l.main.root.children["version"]; version != nil {
			s.Version = version.value
		}
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(l)
	compiler.AssertFormat()
	for _, t := range types {
		pointer := ""
		if from.Typed {
			pointer = "/definitions/" + string(t)
		}
		definition, err := compiler.Compile(address + "#" + pointer)
		if err != nil {
			return nil, l.explain(err)
		}
		if culprit, reason := findRunaway(definition); culprit != nil {
			f, n := l.locate(culprit.Location)
			return nil, f.fault(n.place(), reason)
		}
		s.definitions[t] = definition
	}
	return s, nil
}

// A file is a schema's text and the value that it holds.
type file struct {
	path, text string
	root       *node
}

func (f *file) fault(span source.Span, message string) *Fault {
	line := source.NewMapper(f.text, source.Bytes).Position(span.Start).Line + 1
	return &Fault{source.Location{Path: f.path, Span: span}, line, message}
}

// A loader gives the compiler the files under the root, and nothing else.
type loader struct {
	read  Reader
	main  *file
	files map[string]*file
}

func (l *loader) Load(address string) (any, error) {
	name, ok := pathOf(address)
	if !ok {
		return nil, errors.New("nothing remote or outside the root is loaded; keep a copy beside the schema")
	}
	f, fault := l.open(name)
	if fault != nil {
		return nil, fault
	}
	return f.root.value, nil
}

func pathOf(address string) (string, bool) {
	escaped, inside := strings.CutPrefix(address, rootURL)
	name, err := url.PathUnescape(escaped)
	return name, inside && err == nil && fs.ValidPath(name) && !strings.Contains(name, `\`)
}

func (l *loader) open(name string) (*file, *Fault) {
	if f := l.files[name]; f != nil {
		return f, nil
	}
	text, err := l.read(name)
	if err != nil {
		return nil, &Fault{Location: source.Location{Path: name}, Message: Unreadable(err).Message}
	}
	f, parse := &file{path: name, text: text}, parseYAML
	if strings.EqualFold(path.Ext(name), ".json") {
		parse = parseJSON
	}
	root, problem := parse(text, source.Range(source.Start(text), len(text)))
	if problem != nil {
		return nil, f.fault(problem.Span, problem.Message)
	}
	f.root, l.files[name] = root, f
	return f, nil
}

// Unreadable returns the problem of a file that a Reader failed on.
func Unreadable(err error) Problem {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	return Problem{Message: "the file cannot be read: " + err.Error()}
}

// A Cache compiles a schema again only when a file that it was made from has changed.
// The zero value is ready, and is safe for concurrent use.
type Cache struct{ latest sync.Map } // of *loaded by Source

type loaded struct {
	schema *Schema
	fault  *Fault
	reads  []reading
}

type reading struct{ path, text, failure string }

// Load is the package's Load. It reads the same files whether or not it compiles, so a Reader may note them.
func (c *Cache) Load(from Source, read Reader) (*Schema, *Fault) {
	changed := func(then reading) bool {
		text, err := read(then.path)
		return text != then.text || fmt.Sprint(err) != then.failure
	}
	latest, _ := c.latest.Load(from)
	if entry, ok := latest.(*loaded); ok && !slices.ContainsFunc(entry.reads, changed) {
		return entry.schema, entry.fault
	}
	entry := &loaded{}
	entry.schema, entry.fault = Load(from, func(path string) (string, error) {
		text, err := read(path)
		entry.reads = append(entry.reads, reading{path, text, fmt.Sprint(err)})
		return text, err
	})
	c.latest.Store(from, entry)
	return entry.schema, entry.fault
}
