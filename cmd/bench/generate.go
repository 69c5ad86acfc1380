//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

const (
	logDir     = "docs/decisions"
	probeFile  = "probe.md"
	deadAnchor = "not-a-heading"
	hubLinkers = 100 // the files that link to the hub, a heading of record 1
)

// A shape is a way to keep a log.
type shape struct {
	name    string
	perFile int
	file    func(n int) string
	anchor  func(n int) string
	label   string
	record  func(n int, relation string, paragraph func(sentences int, linked bool) string) string
}

var shapes = []shape{
	{
		name: "adr", perFile: 1, label: "ADR-%06d",
		file:   func(n int) string { return fmt.Sprintf("adr-%06d-topic.md", n) },
		anchor: func(int) string { return "decision" },
		record: func(n int, relation string, paragraph func(int, bool) string) string {
			text := fmt.Sprintf("---\nadr: %06d\ndate: 2026-02-02\nowner: Platform\n%s\n---\n\n# ADR-%06[1]d: Topic\n", n, relation)
			for _, section := range []string{"Context", "Decision", "Consequences"} {
				text += "\n## " + section + "\n\n" + paragraph(6, true) + "\n\n"
				for range 4 {
					text += "- " + paragraph(2, false) + "\n"
				}
			}
			return text
		},
	},
	{
		name: "dqr", perFile: 40, label: "D-%d",
		file:   func(n int) string { return fmt.Sprintf("area-%04d.md", (n-1)/40) },
		anchor: func(n int) string { return fmt.Sprintf("d-%d-%s", n, strings.ReplaceAll(title(n), " ", "-")) },
		record: func(n int, relation string, paragraph func(int, bool) string) string {
			text := fmt.Sprintf("\n### D-%d: %s\n\n- **Date:** 2026-02-02\n- %s\n", n, title(n), strings.ReplaceAll(relation, "\n", "\n- "))
			for _, field := range []string{"Decision", "Rationale", "Cost"} {
				text += "- **" + field + ":** " + paragraph(4, true) + "\n"
			}
			return text
		},
	},
}

func (s shape) link(n int) string {
	return fmt.Sprintf("["+s.label+"](%s#%s)", n, s.file(n), s.anchor(n))
}

var words = strings.Fields(`parcel depot carrier route label manifest scan courier window tariff customs pallet driver dock zone
	the an every each no one with from into before when after since because holds carries delays meets costs follows`)

func title(n int) string { return words[n%15] + " " + words[n/15%15] + " " + words[n/225%15] }

// generate writes a log in which each record links to three others and every 20th supersedes
// the one before. Its one fault is a dead anchor in probeFile.
func generate(root string, s shape, records int) error {
	random := rand.New(rand.NewPCG(1, 2))
	paragraph := func(sentences int, linked bool) string {
		var text strings.Builder
		for range sentences {
			text.WriteString("Each")
			for i := range 8 + random.IntN(10) {
				format := " %s"
				if i == 3 && random.IntN(3) == 0 {
					format = []string{" `%s`", " **%s**"}[random.IntN(2)]
				}
				fmt.Fprintf(&text, format, words[random.IntN(len(words))])
			}
			text.WriteString(". ")
		}
		if linked {
			text.WriteString("See " + s.link(1+random.IntN(records)) + ".")
		}
		return strings.TrimSpace(text.String())
	}
	// Files are written as they are made, since a child's peak memory counts its parent's.
	dir := filepath.Join(root, logDir)
	err := errors.Join(os.MkdirAll(dir, 0o755), os.Mkdir(filepath.Join(root, ".git"), 0o755))
	write := func(name, text string) {
		err = cmp.Or(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	write(probeFile, fmt.Sprintf("# Probe\n\n%s\n\n[dead](%s#%s)\n", s.link(1), s.file(2), deadAnchor))
	write("../../.rumdl.toml", "[global]\nenable = [\"MD051\", \"MD057\"]\n")
	text := ""
	for n := 1; n <= records; n++ {
		relation := "status: accepted"
		if n%20 == 19 && n < records {
			relation = fmt.Sprintf("status: superseded\nsuperseded_by: "+s.label, n+1)
		} else if n%20 == 0 {
			relation += fmt.Sprintf("\nsupersedes: "+s.label, n-1)
		}
		text += s.record(n, relation, paragraph)
		if n == 1 {
			text += "\n#### Hub\n"
		} else if (n-1)%s.perFile == 0 && n <= 1+hubLinkers*s.perFile {
			text += "\nSee [the hub](" + s.file(1) + "#hub).\n"
		}
		if n%s.perFile == 0 || n == records {
			write(s.file(n), text)
			text = ""
		}
	}
	return err
}

// generateCode writes source files that have nothing to do with the log, 20 to a folder.
func generateCode(root string, files int) error {
	code := []byte("package depot\n" + strings.Repeat("\n// A pallet holds 12 parcels.", 30))
	for n := range files {
		dir := filepath.Join(root, "src", fmt.Sprint("module", n/2000), fmt.Sprint("package", n/20))
		if err := errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, fmt.Sprintf("file%d.go", n)), code, 0o644)); err != nil {
			return err
		}
	}
	return nil
}
