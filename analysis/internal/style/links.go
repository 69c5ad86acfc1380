package style

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"declog/analysis/edit"
	"declog/analysis/internal/shape"
	"declog/index"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// addLink writes a relation as an item of "links", and reports whether the log keeps its relations so.
func addLink(d *edit.Draft, r *index.Record, relation record.RelationType, to *index.Record) bool {
	file := r.File.Path
	doc, _ := d.Parse(file)
	sample, ok := shape.Of(d.Snapshot, r.Series).Edge(func(e index.Edge) bool { return e.Host == record.LinksKey })
	y := markdown.ParseYAML(doc.Text, doc.Header.Body)
	if !ok || y.Root == nil {
		return false
	}
	target, kind := Scalar(to.Label), strings.ReplaceAll(string(relation), "-", "")
	if sample.Target.ID.Prefix == "" && to.Series == r.Series && to.ID.Stem == "" {
		target = strconv.Itoa(to.ID.Number)
	}
	if same, ok := shape.Of(d.Snapshot, r.Series).Edge(func(e index.Edge) bool { return e.Host == record.LinksKey && e.Type == relation }); ok {
		kind = same.Phrase.In(d.Original(same.From.File.Path))
	}
	item := func(indent string) string {
		return fmt.Sprintf("\n%s- target: %s\n%[1]s  kind: %[3]s", indent, target, kind)
	}
	key, list := markdown.YAMLEntry(y.Root, string(record.LinksKey))
	if key == nil {
		d.Insert(file, doc.Header.Body.End, "links:"+item("  ")+"\n")
		return true
	}
	entry := doc.Header.Entries[slices.IndexFunc(doc.Header.Entries, func(e markdown.Entry) bool { return e.Lines.Has(y.Offset(key)) })]
	switch {
	case list.Kind == yaml.SequenceNode && list.Style&yaml.FlowStyle != 0 && len(list.Content) > 0:
		d.Insert(file, y.Offset(list.Content[0]), fmt.Sprintf("{target: %s, kind: %s}, ", target, kind))
	case list.Kind == yaml.SequenceNode && len(list.Content) > 0:
		d.Insert(file, entry.Lines.End, item(strings.Repeat(" ", list.Column-1)))
	case list.Value == "" && len(list.Content) == 0:
		d.Replace(file, source.Range(entry.Key.End, entry.Lines.End), ":"+item("  "))
	default:
		return false
	}
	return true
}
