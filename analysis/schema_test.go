package analysis_test

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"declog/analysis"
	"declog/index"
)

func TestSchemaFindingsFollowEdits(t *testing.T) {
	const typed, first, second, third = "_schemas/typed-schema.yaml", "p/decisions/ADR-0001.md", "p/decisions/ADR-0002.md", "p/decisions/ADR-0003.md"
	page := func(frontMatter string) string { return "---\n" + frontMatter + "\n---\n# Title\n" }
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{
		typed:  {Data: []byte("definitions: {decision: {required: [id]}}")},
		first:  {Data: []byte(page("id: ADR-0001"))},
		second: {Data: []byte(page("id: ADR-0002\nreferences: [ADR-0001]"))},
		third:  {Data: []byte(page("id: ADR-0003"))},
	}); err != nil {
		t.Fatal(err)
	}
	w, err := index.Open(t.Context(), index.Options{Root: root})
	if err != nil {
		t.Fatal(err)
	}
	var tracker analysis.Tracker
	shown := map[string][]analysis.Finding{}
	settle := func() (checked int, ids []string) {
		w.Sync(func(s index.Snapshot, changes index.Changes) {
			for tracker.Note(s, changes); tracker.Dirty(); {
				for _, result := range tracker.Next(s, analysis.Env{}, nil, 8) {
					shown[result.Path] = result.Findings
					checked++
				}
			}
		})
		for _, findings := range shown {
			for _, f := range findings {
				if f.Rule.Name == "schema" {
					ids = append(ids, f.ID)
				}
			}
		}
		slices.Sort(ids)
		return checked, ids
	}
	settle()

	w.Put(third, page("id: ADR-0003")+"\nMore words.\n")
	if checked, _ := settle(); checked != 1 {
		t.Errorf("typing in a document's body rechecked %d files", checked)
	}
	for _, step := range []struct {
		file, text string
		want       []string
	}{
		{third, page("id: ADR-0002"), []string{second + ":duplicate:ADR-0002", third + ":duplicate:ADR-0002"}},
		{third, page("id: ADR-0003"), nil},
		{first, page("id: ADR-0001\nproject: q"), []string{second + ":references:ADR-0001"}},
		{third, page("id: ADR-0001"), nil},
		{"p/decisions/ADR-0004.md", page("id: ADR-0002"), []string{second + ":duplicate:ADR-0002", "p/decisions/ADR-0004.md:duplicate:ADR-0002"}},
		{"p/decisions/ADR-0004.md", page("id: ADR-0004"), nil},
		{typed, "definitions: {decision: {properties: {project: false}}}", []string{first + ":project"}},
		{typed, "definitions: {decision: {type: 7}}", []string{typed}},
	} {
		w.Put(step.file, step.text)
		if _, got := settle(); !slices.Equal(got, step.want) {
			t.Errorf("after %s became %q: got %v, want %v", step.file, step.text, got, step.want)
		}
	}
}
