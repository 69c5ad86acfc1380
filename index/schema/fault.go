package schema

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"declog/index/source"
)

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
