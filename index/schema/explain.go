package schema

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"declog/index/source"
)

// explain turns the validator's tree of errors into a problem for each offending key or value.
func explain(root *node, e *jsonschema.ValidationError) (problems []Problem) {
	n := root.at(e.InstanceLocation...)
	field := func(key ...string) string { return strings.Join(slices.Concat(e.InstanceLocation, key), ".") }
	missing := func(keys []string, reason string) []Problem {
		for _, key := range keys {
			problems = append(problems, Problem{n.place(), field(key), fmt.Sprintf("%s is required%s; add it", show(key), reason)})
		}
		return problems
	}
	forbidden := func(keys ...string) []Problem {
		for _, key := range keys {
			span := n.place()
			if child := n.children[key]; child != nil && child.key != nil {
				span = child.key.span()
			}
			problems = append(problems, Problem{span, field(key), fmt.Sprintf("the key %s is not allowed; remove it or correct its name", show(key))})
		}
		return problems
	}
	switch k := e.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range e.Causes {
			problems = append(problems, explain(root, cause)...)
		}
		return problems
	case *kind.Required:
		return missing(k.Missing, "")
	case *kind.Dependency:
		return missing(k.Missing, " with "+show(k.Prop))
	case *kind.DependentRequired:
		return missing(k.Missing, " with "+show(k.Prop))
	case *kind.AdditionalProperties:
		return forbidden(k.Properties...)
	case *kind.PropertyNames:
		return forbidden(k.Property)
	case *kind.FalseSchema:
		if n.key != nil {
			return []Problem{{n.key.span(), field(), fmt.Sprintf("the key %s is not allowed; remove it or correct its name", show(n.key.text))}}
		}
	case *kind.AnyOf, *kind.OneOf:
		meant := slices.DeleteFunc(slices.Clone(e.Causes), func(cause *jsonschema.ValidationError) bool { return rulesOut(cause, len(e.InstanceLocation)) })
		if len(meant) == 1 {
			return explain(root, meant[0])
		}
		if len(e.Causes) > 0 {
			return []Problem{{n.place(), field(), "it fits none of the alternatives: " + alternatives(root, e.Causes, field())}}
		}
	}
	return []Problem{{n.place(), field(), describe(e.ErrorKind, n.value)}}
}

// rulesOut reports whether an alternative is plainly not the one that a value at a depth was meant
// to fit: it is for another type, or it fixes a key, such as "kind", to another value.
func rulesOut(e *jsonschema.ValidationError, depth int) bool {
	switch e.ErrorKind.(type) {
	case *kind.Type:
		return len(e.InstanceLocation) == depth
	case *kind.Const:
		return len(e.InstanceLocation) == depth+1
	case *kind.Group, *kind.Reference, *kind.AllOf:
		return slices.ContainsFunc(e.Causes, func(cause *jsonschema.ValidationError) bool { return rulesOut(cause, depth) })
	}
	return false
}

// alternatives gives the first problem with each alternative for a field.
func alternatives(root *node, causes []*jsonschema.ValidationError, field string) string {
	var reasons []string
	for _, cause := range causes {
		if problems := ordered(explain(root, cause)); len(problems) > 0 {
			if problems[0].Field == field {
				problems[0].Field = ""
			}
			reasons = append(reasons, "("+problems[0].String()+")")
		}
	}
	return strings.Join(slices.Compact(reasons), " ")
}

func describe(k jsonschema.ErrorKind, value any) string {
	switch k := k.(type) {
	case *kind.Type:
		return fmt.Sprintf("%s is of type %s, not %s", show(value), k.Got, strings.Join(k.Want, " or "))
	case *kind.Enum:
		allowed := make([]string, len(k.Want))
		for i, want := range k.Want {
			allowed[i] = show(want)
		}
		return fmt.Sprintf("%s is not one of %s", show(value), strings.Join(allowed, ", "))
	case *kind.Const:
		return fmt.Sprintf("%s is not %s", show(value), show(k.Want))
	case *kind.Pattern:
		return fmt.Sprintf("%s does not match %s", show(value), k.Want)
	case *kind.Format:
		if k.Want == "regex" {
			return fmt.Sprintf("%s is not an RE2 pattern: %v", show(value), k.Err)
		}
		return fmt.Sprintf("%s is not a valid %s", show(value), k.Want)
	case *kind.Not, *kind.FalseSchema:
		return show(value) + " is not allowed here"
	case *kind.OneOf:
		return show(value) + " fits more than one of the alternatives"
	}
	return fmt.Sprintf("%s fails %s", show(value), k.LocalizedString(message.NewPrinter(language.English)))
}

const maxShown = 80

// show returns a value as JSON, cut short if it is long.
func show(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // every value here came from a node
	return source.Clip(strings.TrimSpace(out.String()), maxShown+1)
}

// explain places an error of the compiler in the file that caused it.
func (l *loader) explain(err error) *Fault {
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		f, n := l.locate(invalid.URL)
		if problems := problemsOf(n, invalid.Err); len(problems) > 0 {
			return f.fault(problems[0].Span, "not a valid JSON Schema: "+problems[0].String())
		}
	}
	if missing, ok := errors.AsType[*jsonschema.JSONPointerNotFoundError](err); ok {
		_, pointer, _ := strings.Cut(missing.URL, "#")
		return l.blameReference(missing.URL, "points at nothing", func(written string) bool { return strings.HasSuffix(written, "#"+pointer) })
	}
	if failed, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		reason := "is refused: " + failed.Err.Error()
		if fault, ok := errors.AsType[*Fault](failed.Err); ok && fault.Line > 0 {
			return fault
		} else if ok {
			reason = "fails: " + fault.Message
		}
		return l.blameReference(failed.URL, reason, func(written string) bool {
			name, _, _ := strings.Cut(written, "#")
			return path.Base(name) == path.Base(failed.URL)
		})
	}
	return l.main.fault(source.At(0), "not a valid JSON Schema: "+strings.ReplaceAll(err.Error(), rootURL, ""))
}

// blameReference reports the reference that leads to an address, which is all that the compiler tells.
func (l *loader) blameReference(address, reason string, leadsThere func(written string) bool) *Fault {
	var first *node
	var visit func(*node)
	visit = func(n *node) {
		for key, child := range n.children {
			if (key == "$ref" || key == "$schema") && leadsThere(child.text) && (first == nil || child.span().Start < first.span().Start) {
				first = child
			}
			visit(child)
		}
	}
	if visit(l.main.root); first == nil {
		return l.main.fault(source.At(0), fmt.Sprintf("the reference to %s %s", strings.TrimPrefix(address, rootURL), reason))
	}
	return l.main.fault(first.span(), fmt.Sprintf("the %s %s %s", first.key.text, show(first.text), reason))
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// locate returns what the compiler's address of a subschema stands for.
func (l *loader) locate(address string) (*file, *node) {
	base, pointer, _ := strings.Cut(address, "#")
	name, _ := pathOf(base)
	f := cmp.Or(l.files[name], l.main)
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		step, _ = url.PathUnescape(step)
		steps[i] = pointerEscapes.Replace(step)
	}
	return f, f.root.at(steps...)
}
