package record_test

import (
	"testing"

	"declog/index/record"
)

func TestParseID(t *testing.T) {
	d12 := record.ID{Prefix: "D", Number: 12}
	for text, want := range map[string]record.ID{
		"D-12": d12, "D-012": d12, "D012": d12, "d-12": d12, "D\u201112": d12,
		"Q-56-01":               {Prefix: "Q", Number: 56001},
		"ADR 25":                {Prefix: "ADR", Number: 25},
		"ADR #25":               {Prefix: "ADR", Number: 25},
		"ADR-0010":              {Prefix: "ADR", Number: 10},
		"ODH-ADR-Operator-0007": {Prefix: "ODH-ADR-OPERATOR", Number: 7},
	} {
		if got, ok := record.ParseID(text); !ok || got != want {
			t.Errorf("%q: got %v, %t; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "12", "D-", "D-12a", "D-1.5.2", "D-12 and more", "D-123456789"} {
		if got, ok := record.ParseID(text); ok {
			t.Errorf("%q is no id, but gave %v", text, got)
		}
	}
}

func TestParseName(t *testing.T) {
	for name, want := range map[string]record.ID{
		"0001-slug.md":                  {Number: 1},
		"0010_slug.MD":                  {Number: 10},
		"0009 C# and C++.markdown":      {Number: 9},
		"adr-001-slug.md":               {Prefix: "ADR", Number: 1},
		"adr001-slug.md":                {Prefix: "ADR", Number: 1},
		"adr-01.md":                     {Prefix: "ADR", Number: 1},
		"rfc-0007-slug.md":              {Prefix: "RFC", Number: 7},
		"ODH-ADR-Operator-0007-slug.md": {Prefix: "ODH-ADR-OPERATOR", Number: 7},
		"20200925-Slug.md":              {Stem: "20200925-slug"},
		"2020-09-25-slug.md":            {Stem: "2020-09-25-slug"},
		"adr-20200925-slug.md":          {Prefix: "ADR", Stem: "adr-20200925-slug"},
	} {
		if got, ok := record.ParseName(name); !ok || got.ID != want {
			t.Errorf("%q: got %v, %t; want %v", name, got.ID, ok, want)
		}
	}
	for _, name := range []string{"README.md", "3d-printing.md", "1.2-notes.md", ".md"} {
		if got, ok := record.ParseName(name); ok {
			t.Errorf("%q names no record, but gave %v", name, got.ID)
		}
	}
}

func TestIsTemplateName(t *testing.T) {
	for name, want := range map[string]bool{
		"template.md": true, "0000-template.md": true, "adr-template.md": true, "_templates": true,
		"NNNN-template.md": true, "adr-template-minimal.md": true, "adr-000-template.md": true,
		"0000-vorlage.md": true, "plantilla.md": true, "modèle.md": true, "modelo-de-adr.md": true,
		"0000-use-records.md": false, "0012-use-a-template.md": false, "0003-modelo-de-datos.md": false, "templating.md": false,
	} {
		if got := record.IsTemplateName(name); got != want {
			t.Errorf("%q: got %t", name, got)
		}
	}
}
