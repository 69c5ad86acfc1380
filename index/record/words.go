package record

import "strings"

// A Language is one that declog has words for.
type Language uint8

// The languages of the built-in words.
const (
	English Language = iota
	German
	Spanish
	French
	Portuguese
)

var languages = []Language{English, German, Spanish, French, Portuguese}

// statusWords lists the words for each meaning. The first is the one that declog writes.
var statusWords = map[Language]map[Meaning]string{
	English: {
		Accepted:   "accepted, approved, implemented, adopted, active, released, decided, confirmed, final, done, completed, amended",
		Proposed:   "proposed, pending, on hold, deferred, postponed",
		Draft:      "draft",
		InReview:   "review, in review, under review",
		Unanswered: "open",
		Superseded: "superseded, superceded, replaced",
		Deprecated: "deprecated, obsolete, retired",
		Declined:   "rejected, declined, reverted",
		Withdrawn:  "withdrawn, abandoned, cancelled, canceled",
		Resolved:   "resolved, answered, closed",
	},
	German: {
		Accepted: "akzeptiert, angenommen, genehmigt, beschlossen, entschieden, umgesetzt, implementiert, aktiv",
		Proposed: "vorgeschlagen, vorschlag, ausstehend, zurückgestellt", Draft: "entwurf", InReview: "in Prüfung", Unanswered: "offen",
		Superseded: "ersetzt, abgelöst, überholt", Deprecated: "veraltet", Declined: "abgelehnt, verworfen",
		Withdrawn: "zurückgezogen", Resolved: "gelöst, geklärt, beantwortet",
	},
	Spanish: {
		Accepted: "aceptado, aceptada, aprobado, aprobada, implementado, implementada, adoptado, adoptada, activo, activa, vigente",
		Proposed: "propuesto, propuesta, pendiente", Draft: "borrador", InReview: "en revisión", Unanswered: "abierta, abierto",
		Superseded: "reemplazado, reemplazada, sustituido, sustituida", Deprecated: "obsoleto, obsoleta",
		Declined: "rechazado, rechazada", Withdrawn: "retirado, retirada", Resolved: "resuelta, resuelto",
	},
	French: {
		Accepted: "accepté, acceptée, approuvé, approuvée, adopté, adoptée, validé, validée, implémenté, implémentée, actif",
		Proposed: "proposé, proposée, en attente", Draft: "brouillon", InReview: "en revue", Unanswered: "ouverte, ouvert",
		Superseded: "remplacé, remplacée", Deprecated: "déprécié, dépréciée, obsolète",
		Declined: "rejeté, rejetée, refusé, refusée", Withdrawn: "retiré, retirée", Resolved: "résolue, résolu",
	},
	Portuguese: {
		Accepted: "aceito, aceita, aceite, aprovado, aprovada, adotado, adotada, ativo, ativa",
		Proposed: "proposto, proposta, pendente", Draft: "rascunho", InReview: "em revisão", Unanswered: "aberta, aberto",
		Superseded: "substituído, substituída", Deprecated: "descontinuado, descontinuada, depreciado, depreciada",
		Declined: "rejeitado, rejeitada", Withdrawn: "retirado, retirada", Resolved: "resolvida, resolvido",
	},
}

// Word returns the usual word for a meaning, in lower case.
func (l Language) Word(m Meaning) string {
	word, _, _ := strings.Cut(statusWords[l][m], ", ")
	return word
}

// Phrase returns the usual phrase for a relation, capitalised.
func (l Language) Phrase(t RelationType) string {
	if phrases, ok := writtenPhrases[t]; ok && int(l) < len(phrases) {
		return phrases[l]
	}
	return writtenPhrases[t][English]
}

// FieldName returns the usual name of a field, or "" if its key serves as the name.
func (l Language) FieldName(key Key) string {
	if names, ok := writtenNames[key]; ok {
		return names[l]
	}
	return ""
}

var writtenNames = map[Key][]string{
	StatusKey: {"Status", "Status", "Estado", "Statut", "Estado"},
	DateKey:   {"Date", "Datum", "Fecha", "Date", "Data"},
	OwnerKey:  {"Owner", "Verantwortlich", "Responsable", "Responsable", "Responsável"},
}

var writtenPhrases = map[RelationType][]string{
	Supersedes:   {"Supersedes", "Ersetzt", "Reemplaza a", "Remplace", "Substitui"},
	SupersededBy: {"Superseded by", "Ersetzt durch", "Reemplazado por", "Remplacé par", "Substituído por"},
	Amends:       {"Amends"},
	AmendedBy:    {"Amended by"},
	Resolves:     {"Resolves"},
	ResolvedBy:   {"Resolved by"},
	FromRFC:      {"RFC"},
	DecidedBy:    {"Decision"},
}

var relationPhrases = map[RelationType]string{
	Supersedes: "supersedes, supercedes, replaces, ersetzt, reemplaza, reemplaza a, sustituye, sustituye a, remplace, substitui",
	SupersededBy: "superseded by, superceded by, replaced by, deprecated by, ersetzt durch, abgelöst durch, " +
		"reemplazado por, reemplazada por, sustituido por, sustituida por, remplacé par, remplacée par, substituído por, substituída por",
	Amends:     "amends, refines, revises, amendment to, ergänzt",
	AmendedBy:  "amended by, refined by, revised by, ergänzt durch",
	Resolves:   "resolves, answers, resolved",
	ResolvedBy: "resolved by, resolved as, resolved in, answered by",
}

var fieldNames = map[Key]string{
	StatusKey: "status, stage, state, estado, statut, état, situação",
	DateKey: "date, created, created at, created on, creation date, start date, date accepted, date proposed, date created, " +
		"decision date, decided, decided on, raised, opened, rejected, when, datum, fecha, data",
	OwnerKey: "owner, owners, author, authors, decider, deciders, decision makers, decision maker, decided by, made by, assigned to, " +
		"autor, autoren, autores, entscheider, verantwortlich, decisores, responsable, auteur, auteurs, décideurs, responsável",
	TitleKey: "title, name, feature name, titel, título, titre", IDKey: "id", ADRKey: "adr", DomainKey: "domain",
	CommentsCloseKey: "comments close", ReviewedKey: "reviewed, last reviewed", ReviewByKey: "review by", StillOpenKey: "still open, still open as of",
	AppliesToKey: "applies to", ForbidsKey: "forbids", RequiresKey: "requires",
	Key(FromRFC): "rfc",
	Key(DecidedBy): "decision, decisions, decision outcome, entscheidung, entscheidungsergebnis, decisión, décision, decisão, " +
		"resultado de la decisión, resultado da decisão",
	contextKey: "context, context and problem statement, motivation, kontext, kontext und problemstellung, contexto, contexte",
	proseKey: "rationale, cost, question, reason, why, consequences, alternatives, choice, summary, amendment, note, notes, " +
		"problem, background, trade-offs",
	changelogKey: "changelog, history", metaKey: "meta, metadata",
}

var partialWords = []string{
	"in part", "partly", "partially", "partial", "teilweise", "parcialmente", "en parte", "em parte", "partiellement", "en partie",
}

var monthNames = [12]string{
	"january januar enero janvier janeiro",
	"february februar febrero février fevrier fevereiro",
	"march märz maerz marzo mars março marco",
	"april abril avril",
	"may mai mayo maio",
	"june juni junio juin junho",
	"july juli julio juillet julho",
	"august agosto août aout",
	"september septiembre septembre setembro",
	"october oktober octubre octobre outubro",
	"november noviembre novembre novembro",
	"december dezember diciembre décembre decembre dezembro",
}
