package report_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
	"declog/index/source"
)

type sarifRegion struct{ StartLine, StartColumn, EndLine, EndColumn int }

type sarifResult struct {
	Message   struct{ Text string }
	Locations []struct {
		PhysicalLocation struct {
			ArtifactLocation struct{ URI string }
			Region           sarifRegion
		}
	}
	PartialFingerprints map[string]string
	Fixes               []struct {
		ArtifactChanges []struct {
			Replacements []struct {
				DeletedRegion   sarifRegion
				InsertedContent struct{ Text string }
			}
		}
	}
}

func sarifOf(t *testing.T, text string) []sarifResult {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.Mkdir("decisions", 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join("decisions", "é #1.md"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	p, err := project.Open(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if _, err := report.NewCheck(p.Snapshot(), p.Files(), p.Check(), report.WithAdvice).SARIF(&out, p, "devel"); err != nil {
		t.Fatal(err)
	}
	var log struct {
		Runs []struct{ Results []sarifResult }
	}
	if err := json.Unmarshal(out.Bytes(), &log); err != nil {
		t.Fatal(err)
	}
	return log.Runs[0].Results
}

// around cuts a line of text at a region, as a viewer does.
func (r sarifRegion) around(text string) (before, inside, after string) {
	line := utf16.Encode([]rune(strings.Split(text, "\r\n")[r.StartLine-1]))
	part := func(from, to int) string { return string(utf16.Decode(line[from:to])) }
	return part(0, r.StartColumn-1), part(r.StartColumn-1, r.EndColumn-1), part(r.EndColumn-1, len(line))
}

func TestSARIFColumnsAndFixes(t *testing.T) {
	const text = "é😀 [one](#d-1-old)\r\n\r\n### D-1: New\r\n\r\n日本😀 [two](#d-1-older).\r\n"
	var marked, fixed []string
	for _, result := range sarifOf(t, source.BOM+text) {
		at := result.Locations[0].PhysicalLocation
		if want := "decisions/%C3%A9%20%231.md"; at.ArtifactLocation.URI != want {
			t.Errorf("URI %q, want %q", at.ArtifactLocation.URI, want)
		}
		_, inside, _ := at.Region.around(text)
		replacement := result.Fixes[0].ArtifactChanges[0].Replacements[0]
		before, _, after := replacement.DeletedRegion.around(text)
		marked, fixed = append(marked, inside), append(fixed, before+replacement.InsertedContent.Text+after)
	}
	if want := []string{"#d-1-old", "#d-1-older"}; !slices.Equal(marked, want) {
		t.Errorf("marked %q, want %q", marked, want)
	}
	if want := []string{"é😀 [one](#d-1-new)", "日本😀 [two](#d-1-new)."}; !slices.Equal(fixed, want) {
		t.Errorf("fixed %q, want %q", fixed, want)
	}
}

func TestSARIFFingerprintsAreDistinctAndSurviveMoves(t *testing.T) {
	fingerprints := func(padding string) (all []string) {
		for _, result := range sarifOf(t, "### D-1: One\n\n"+padding+"[a](gone.md) [b](gone.md)\n") {
			all = append(all, result.PartialFingerprints["declogId/v1"])
		}
		return all
	}
	if first, moved := fingerprints(""), fingerprints("More.\n\n"); len(first) != 2 || first[0] == first[1] || !slices.Equal(first, moved) {
		t.Errorf("fingerprints %q became %q", first, moved)
	}
}

func TestSARIFMessageIsPlainText(t *testing.T) {
	got := sarifOf(t, "### D-1: One\n\n[a](<x[b](1){0}.md>)\n")[0].Message.Text
	if want := `x\[b\](1){{0}}.md`; !strings.Contains(got, want) {
		t.Errorf("message %q lacks %q", got, want)
	}
}
