package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// maxApplied is how many subschemas may apply to one value.
const maxApplied = 10_000

// findRunaway returns a subschema whose references loop or multiply without ever descending into the
// value. The compiler accepts both, and then every document would fail or take for ever.
func findRunaway(root *jsonschema.Schema) (culprit *jsonschema.Schema, reason string) {
	const unfinished = -1
	applied := map[*jsonschema.Schema]int{}
	pending := []*jsonschema.Schema{root}
	var count func(*jsonschema.Schema) int
	count = func(s *jsonschema.Schema) int {
		n, seen := applied[s]
		if n == unfinished && culprit == nil {
			culprit, reason = s, "this schema refers back to itself through $ref, without end"
		}
		if s == nil || seen || culprit != nil {
			return n
		}
		applied[s], n = unfinished, 1
		for _, sub := range sameValue(s) {
			n += count(sub)
		}
		if n > maxApplied && culprit == nil {
			culprit, reason = s, fmt.Sprintf("this schema expands through $ref to more than %d subschemas", maxApplied)
		}
		applied[s], pending = n, append(pending, innerValues(s)...)
		return n
	}
	for len(pending) > 0 { // counting adds more
		next := pending[0]
		pending = pending[1:]
		count(next)
	}
	return culprit, reason
}

// sameValue returns the subschemas that apply to the value that s applies to. Some are nil.
func sameValue(s *jsonschema.Schema) []*jsonschema.Schema {
	subs := slices.Concat([]*jsonschema.Schema{s.Ref, s.RecursiveRef, s.Not, s.If, s.Then, s.Else}, s.AllOf, s.AnyOf, s.OneOf)
	if s.DynamicRef != nil {
		subs = append(subs, s.DynamicRef.Ref)
	}
	return slices.Concat(subs, among(s.DependentSchemas), among(s.Dependencies))
}

// innerValues returns the subschemas for the keys, values and items of that value. Some are nil.
func innerValues(s *jsonschema.Schema) []*jsonschema.Schema {
	subs := []*jsonschema.Schema{s.PropertyNames, s.UnevaluatedProperties, s.Contains, s.Items2020, s.UnevaluatedItems}
	for _, either := range []any{s.AdditionalProperties, s.Items, s.AdditionalItems} {
		switch sub := either.(type) {
		case *jsonschema.Schema:
			subs = append(subs, sub)
		case []*jsonschema.Schema:
			subs = append(subs, sub...)
		}
	}
	return slices.Concat(subs, s.PrefixItems, among(s.Properties), among(s.PatternProperties))
}

// among returns the schemas in a map, in an order that is the same on every run.
func among[K comparable, V any](m map[K]V) (subs []*jsonschema.Schema) {
	for _, value := range m {
		if sub, ok := any(value).(*jsonschema.Schema); ok {
			subs = append(subs, sub)
		}
	}
	slices.SortFunc(subs, func(a, b *jsonschema.Schema) int { return strings.Compare(a.Location, b.Location) })
	return subs
}
