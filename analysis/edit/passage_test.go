package edit_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/record"
	"declog/index/source"
)

const file = "DECISIONS.md"

// openLog indexes a file of nine records, each made of a format and its number.
func openLog(t *testing.T, head, format string) index.Snapshot {
	text := "# Decisions\n\n" + head
	for n := 1; n <= 9; n++ {
		text += fmt.Sprintf(format, n)
	}
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, file), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	w, err := index.Open(t.Context(), index.Options{Root: root})
	if err != nil {
		t.Fatal(err)
	}
	return w.Snapshot()
}

const section = "## D-%d: Topic %[1]d\n\n- **Status:** Proposed\n- **Decision:** Go on.\n\n"

func setStatus(r *index.Record, text string) edit.Plan {
	return func(d *edit.Draft) error {
		now := d.InFull(r)
		now.Edit(source.Edit{Span: now.Status.Span, New: text})
		d.Mean(r, "status", "accepted", func(now *record.Record) bool { return now.Status.Meaning == record.Accepted })
		return nil
	}
}

func TestAWriteReadsOnlyTheRecordsNearIt(t *testing.T) {
	for name, log := range map[string][2]string{
		"sections": {"", section},
		"no ids":   {"", "## Topic %d\r\n\r\nDate: 2026-01-02\r\nStatus: Proposed\r\n\r\n"},
		"rows":     {"| ID | Decision | Status |\n| --- | --- | --- |\n", "| D-%d | Topic %[1]d | Proposed |\n"},
		"items":    {"", "- **D-%d**: Topic %[1]d\n  - Status: Proposed\n"},
	} {
		s := openLog(t, log[0], log[1])
		r := s.Records()[4]
		change, err := edit.Build(s, time.Time{}, "", func(d *edit.Draft) error {
			d.Insert(file, len("# Decisions"), " of the team")
			err := setStatus(r, "Accepted")(d)
			if text := d.InFull(r).Doc.Text; strings.Count(text, "Topic") != 3 {
				t.Errorf("%s: read %q", name, text)
			}
			return err
		})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if edits := change.Files[0].Edits; len(edits) != 2 || edits[1] != (source.Edit{Span: r.Status.Span, New: "Accepted"}) {
			t.Errorf("%s: the edits are %v, and the status is at %v", name, edits, r.Status.Span)
		}
	}
}

func TestAWriteThatReadsOtherwiseFails(t *testing.T) {
	s := openLog(t, "", section)
	r, far := s.Records()[4], s.Records()[8]
	for want, plan := range map[string]edit.Plan{
		"D-5 would not be read as accepted": setStatus(r, "Rejected"),
		"would alter how D-6 is read":       setStatus(r, "Accepted\n\n```"),
		"would alter how D-9 is read": func(d *edit.Draft) error {
			d.Replace(file, far.Status.Span, "Rejected")
			return setStatus(r, "Accepted")(d)
		},
	} {
		if _, err := edit.Build(s, time.Time{}, "", plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAChangeDoesWhatItsStepsDid(t *testing.T) {
	s, random := openLog(t, "", section), rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var want string
		change, err := edit.Build(s, time.Time{}, "", func(d *edit.Draft) error {
			for range 4 {
				var edits []source.Edit
				for ends := range slices.Chunk(slices.Sorted(slices.Values(random.Perm(40)[:6])), 2) {
					edits = append(edits, source.Edit{Span: source.Range(ends[0], ends[random.IntN(2)]), New: "@@@"[random.IntN(4):]})
				}
				d.Edit(file, edits...)
			}
			want = d.Text(file)
			return nil
		})
		if err != nil || change.Files[0].After() != want {
			t.Fatalf("got %v and %v, want %q", change, err, want)
		}
	}
}
