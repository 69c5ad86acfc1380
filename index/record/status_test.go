package record_test

import (
	"testing"

	"declog/index/record"
	"declog/index/source"
)

func parseStatus(text string) record.Status {
	return vocabulary.Status(text, source.Range(0, len(text)))
}

func TestStatusState(t *testing.T) {
	for want, texts := range map[record.State][]string{
		record.InForce: {
			"accepted", "approved", "implemented", "adopted", "active", "released",
			"ACCEPTED", "**Accepted**", "✅ Accepted", ":white_check_mark: Accepted", "`accepted`", `"accepted"`,
			"Accepted (replaces the draft)", "Accepted <!-- or rejected -->", "<!-- pick one --> Accepted", "~~Proposed~~ Accepted",
			`<span class="ok">Accepted</span>`, "Accepted / implemented", "Superseded in part", "Partly superseded by D-4", "Superseded (partially)",
			"Angenommen", "Aceptada", "Accepté", "Accepte\u0301", "Aprovado", "Teilweise ersetzt",
		},
		record.Open: {
			"proposed", "draft", "pending", "review", "in review", "In-Review", "in\u00a0review", "open", "on hold", "Partially resolved → D-12",
			"Vorgeschlagen", "Borrador", "En attente", "Em revisão",
		},
		record.Ended: {
			"superseded", "superceded", "replaced", "deprecated", "rejected", "declined", "reverted", "withdrawn", "resolved",
			"Superseded by ADR-9", "Resolved → n/a", "Abgelöst", "Rechazada", "Obsolète", "Substituída", "Re\u0301solu",
		},
		record.Unknown: {"Trial", "Not sure", "Acceptedly"},
	} {
		for _, text := range texts {
			if status := parseStatus(text); status.State() != want || status.Placeholder {
				t.Errorf("%q: got %s (placeholder: %t), want %s", text, status.State(), status.Placeholder, want)
			}
		}
	}
}

func TestUnknownStatusIsOnePhrase(t *testing.T) {
	for text, want := range map[string]string{
		"Trial until March": "Trial", "**Trial** - see below": "Trial", "fit-for-trial # was: draft": "fit-for-trial",
		"In limbo since May": "In limbo", "Not yet": "Not yet", "Fit for trial (2026)": "Fit for trial",
	} {
		if got := parseStatus(text).Word; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestStatusPlaceholders(t *testing.T) {
	for _, text := range []string{
		"{proposed | accepted}", "[proposed | rejected | accepted]", "Draft / Final", "Proposed, Accepted, or Rejected", "draft or accepted",
		"<status>", "TBD", "???", "…",
	} {
		if status := parseStatus(text); !status.Placeholder || status.Meaning != "" {
			t.Errorf("%q: got %+v", text, status)
		}
	}
}
