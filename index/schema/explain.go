package schema

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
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
	shown := []rune(strings.TrimSpace(out.String()))
	if len(shown) > maxShown {
		shown = append(shown[:maxShown], '…')
	}
	return string(shown)
}
