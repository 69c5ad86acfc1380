// Package schema checks front matter and event lines against JSON Schemas, and says where they fail.
// It reads files only through the function that it is given, and never uses the network.
package schema

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"declog/index/source"
)

// A Schema is a compiled schema file. It is safe for concurrent use.
type Schema struct {
	// Version is the file's version key as a JSON value, or nil.
	Version any

	file        *file
	definitions map[Type]*jsonschema.Schema
}

// A Problem is one way in which a value is invalid.
type Problem struct {
	Span    source.Span `json:"-"`
	Field   string      `json:"field"` // as in "owners.0.name"; empty for the whole value
	Message string      `json:"message"`
}

func (p Problem) String() string {
	if p.Field == "" {
		return p.Message
	}
	return p.Field + ": " + p.Message
}

// A Fault is why a schema cannot be used.
type Fault struct {
	source.Location
	Line    int // from 1; 0 if the file could not be read
	Message string
}

func (f *Fault) Error() string {
	if f.Line == 0 {
		return fmt.Sprintf("%s: %s", f.Path, f.Message)
	}
	return fmt.Sprintf("%s:%d: %s", f.Path, f.Line, f.Message)
}

// Lacks returns the fault of a schema that does not define a type, or nil if it does.
func (s *Schema) Lacks(t Type) *Fault {
	if s.definitions[t] != nil {
		return nil
	}
	return s.file.fault(s.file.root.at("definitions").place(), fmt.Sprintf("definitions.%s is missing, and %s needs it", t, t.Glob()))
}

// check returns the problems of a value, in text order. A type with no definition has none.
func (s *Schema) check(t Type, value *node) []Problem {
	definition := s.definitions[t]
	if definition == nil {
		return nil
	}
	return problemsOf(value, definition.Validate(value.value))
}

func problemsOf(value *node, err error) []Problem {
	failure, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return nil
	}
	return ordered(explain(value, failure))
}

// ordered makes up for the validator, which visits keys in map order and may visit one twice.
func ordered(problems []Problem) []Problem {
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(a.Span.Start-b.Span.Start, strings.Compare(a.Field, b.Field), strings.Compare(a.Message, b.Message))
	})
	return slices.Compact(problems)
}
