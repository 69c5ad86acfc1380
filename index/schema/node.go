package schema

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"

	"declog/index/source"
)

// The limits of one value. Aliases count as what they stand for.
const (
	maxDepth = 100
	maxNodes = 100_000
)

// A node is a JSON value that knows where it was written.
type node struct {
	value    any
	text     string           // a scalar other than null, without quotes
	children map[string]*node // by key, or by index in a list
	key      *node            // nil unless it is in a mapping

	// span is lazy because a YAML column takes a walk along its line, and few are ever needed.
	span func() source.Span
}

func fixed(span source.Span) func() source.Span { return func() source.Span { return span } }

func newMapping() *node { return &node{value: map[string]any{}, children: map[string]*node{}} }
func newList() *node    { return &node{value: []any{}, children: map[string]*node{}} }

func (n *node) set(key, child *node) *Problem {
	if n.children[key.text] != nil {
		return &Problem{Span: key.span(), Field: key.text, Message: fmt.Sprintf("the key %s is repeated; keep one", show(key.text))}
	}
	child.key = key
	n.children[key.text], n.value.(map[string]any)[key.text] = child, child.value
	return nil
}

func (n *node) append(item *node) {
	n.children[strconv.Itoa(len(n.children))] = item
	n.value = append(n.value.([]any), item.value)
}

// at returns the node at a path, or the deepest one on the way to it.
func (n *node) at(path ...string) *node {
	for _, step := range path {
		if n.children[step] == nil {
			break
		}
		n = n.children[step]
	}
	return n
}

// items returns the entries of a list. Anything else is a list of itself.
func (n *node) items() []*node {
	if _, isList := n.value.([]any); !isList {
		return []*node{n}
	}
	items := make([]*node, len(n.children))
	for i := range items {
		items[i] = n.children[strconv.Itoa(i)]
	}
	return items
}

// field returns the text of a mapping's scalar, or "".
func (n *node) field(key string) string {
	if child := n.children[key]; child != nil {
		return child.text
	}
	return ""
}

// place is where a fault in the value is shown: on its key, if it is a collection or is left empty.
func (n *node) place() source.Span {
	if span := n.span(); n.key == nil || n.children == nil && span.Len() > 0 {
		return span
	}
	return n.key.span()
}

// number returns a decimal as the validator wants it. That panics on an exponent too large for big.Rat.
func number(decimal string) (json.Number, bool) {
	_, ok := new(big.Rat).SetString(decimal)
	return json.Number(decimal), ok && json.Valid([]byte(decimal))
}
