package record

var german = lexicon{
	statuses: map[Meaning]string{
		Accepted: "akzeptiert, angenommen, genehmigt, beschlossen, entschieden, umgesetzt, implementiert, aktiv, gültig",
		Proposed: "vorgeschlagen, vorschlag, ausstehend, zurückgestellt", Draft: "entwurf", InReview: "in Prüfung, in Diskussion", Unanswered: "offen",
		Superseded: "ersetzt, abgelöst, überholt", Deprecated: "veraltet", Declined: "abgelehnt, verworfen",
		Withdrawn: "zurückgezogen", Resolved: "gelöst, geklärt, beantwortet",
	},
	fields: map[Key]string{
		StatusKey: "Status", DateKey: "Datum", OwnerKey: "Verantwortlich, autor, autoren, entscheider", TitleKey: "titel",
		DecisionKey: "entscheidung, entscheidungsergebnis", ContextKey: "kontext, kontext und problemstellung", proseKey: "begründung, konsequenzen",
	},
	relations: map[RelationType]string{Supersedes: "Ersetzt", SupersededBy: "Ersetzt durch, abgelöst durch", Amends: "Ergänzt", AmendedBy: "Ergänzt durch"},
	inPart:    "teilweise",
	months:    "januar februar märz/maerz april mai juni juli august september oktober november dezember",
}

var spanish = lexicon{
	statuses: map[Meaning]string{
		Accepted: "aceptado, aceptada, aprobado, aprobada, implementado, implementada, adoptado, adoptada, activo, activa, vigente, decidido, decidida, completado, completada, desplegado, desplegada",
		Proposed: "propuesto, propuesta, pendiente, en progreso", Draft: "borrador", InReview: "en revisión", Unanswered: "abierta, abierto",
		Superseded: "reemplazado, reemplazada, sustituido, sustituida, superado, superada", Deprecated: "obsoleto, obsoleta, deprecado, deprecada",
		Declined: "rechazado, rechazada, descartado, descartada", Withdrawn: "retirado, retirada", Resolved: "resuelta, resuelto",
	},
	fields: map[Key]string{
		StatusKey: "Estado, estatus", DateKey: "Fecha", OwnerKey: "Responsable, autores, decisores", TitleKey: "título",
		DecisionKey: "decisión, resultado de la decisión", ContextKey: "contexto, motivación", proseKey: "consecuencias, justificación, motivo",
	},
	relations: map[RelationType]string{
		Supersedes:   "Reemplaza a, reemplaza, sustituye, sustituye a",
		SupersededBy: "Reemplazado por, reemplazada por, sustituido por, sustituida por, superado por, superada por",
	},
	inPart: "parcialmente, en parte",
	months: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
}

var french = lexicon{
	statuses: map[Meaning]string{
		Accepted: "accepté, acceptée, approuvé, approuvée, adopté, adoptée, validé, validée, implémenté, implémentée, actif, acté, actée, décidé, en vigueur, accepte, acceptee",
		Proposed: "proposé, proposée, en attente", Draft: "brouillon", InReview: "en revue, en discussion", Unanswered: "ouverte, ouvert",
		Superseded: "remplacé, remplacée", Deprecated: "déprécié, dépréciée, obsolète",
		Declined: "rejeté, rejetée, refusé, refusée", Withdrawn: "retiré, retirée, abandonné, abandonnée", Resolved: "résolue, résolu",
	},
	fields: map[Key]string{
		StatusKey: "Statut, état", DateKey: "Date", OwnerKey: "Responsable, auteur, auteurs, décideurs", TitleKey: "titre",
		DecisionKey: "décision", ContextKey: "contexte", proseKey: "conséquences, pourquoi",
	},
	relations: map[RelationType]string{Supersedes: "Remplace", SupersededBy: "Remplacé par, remplacée par"},
	inPart:    "partiellement, en partie",
	months:    "janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre décembre/decembre",
}

var portuguese = lexicon{
	statuses: map[Meaning]string{
		Accepted: "aceito, aceita, aceite, aprovado, aprovada, adotado, adotada, ativo, ativa",
		Proposed: "proposto, proposta, pendente", Draft: "rascunho", InReview: "em revisão, em discussão", Unanswered: "aberta, aberto",
		Superseded: "substituído, substituída", Deprecated: "descontinuado, descontinuada, depreciado, depreciada",
		Declined: "rejeitado, rejeitada", Withdrawn: "retirado, retirada", Resolved: "resolvida, resolvido",
	},
	fields: map[Key]string{
		StatusKey: "Estado, situação", DateKey: "Data", OwnerKey: "Responsável",
		DecisionKey: "decisão, resultado da decisão", ContextKey: "motivação", proseKey: "consequências, justificativa",
	},
	relations: map[RelationType]string{Supersedes: "Substitui", SupersededBy: "Substituído por, substituída por, substituído pelo, substituída pela, substituído pela"},
	inPart:    "em parte",
	months:    "janeiro fevereiro março/marco abril maio junho julho agosto setembro outubro novembro dezembro",
}

var italian = lexicon{
	statuses: map[Meaning]string{
		Accepted: "accettato, accettata, approvato, approvata, adottato, adottata, implementato, implementata, attivo, attiva, deciso, decisa",
		Proposed: "proposto, proposta, in attesa", Draft: "bozza", InReview: "in revisione, in discussione", Unanswered: "aperta, aperto",
		Superseded: "sostituito, sostituita, superato, superata", Deprecated: "deprecato, deprecata",
		Declined: "rifiutato, rifiutata, respinto, respinta, scartato, scartata", Withdrawn: "ritirato, ritirata", Resolved: "risolta, risolto",
	},
	fields: map[Key]string{
		StatusKey: "Stato", DateKey: "Data", OwnerKey: "Responsabile, autore, autori, decisori", TitleKey: "titolo",
		DecisionKey: "decisione", ContextKey: "contesto, motivazione", proseKey: "conseguenze",
	},
	relations: map[RelationType]string{
		Supersedes: "Sostituisce, supera", SupersededBy: "Sostituito da, sostituita da, superato da, superata da", Amends: "Emenda", AmendedBy: "Emendato da",
	},
	inPart: "parzialmente, in parte",
	months: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
}

var dutch = lexicon{
	statuses: map[Meaning]string{
		Accepted: "geaccepteerd, aanvaard, goedgekeurd, aangenomen, besloten, vastgesteld, geïmplementeerd, actief, definitief",
		Proposed: "voorgesteld, voorstel, uitgesteld", Draft: "concept", InReview: "in behandeling, in overweging", Unanswered: "open",
		Superseded: "vervangen", Deprecated: "verouderd, vervallen", Declined: "afgewezen, verworpen", Withdrawn: "ingetrokken", Resolved: "opgelost, beantwoord",
	},
	traits: map[Trait]string{Topical: "concept"},
	fields: map[Key]string{
		StatusKey: "Status", DateKey: "Datum", OwnerKey: "Eigenaar, beslissers",
		DecisionKey: "besluit, beslissing", ContextKey: "aanleiding, probleemstelling", proseKey: "gevolgen, consequenties",
	},
	relations: map[RelationType]string{Supersedes: "Vervangt", SupersededBy: "Vervangen door", Amends: "Wijzigt", AmendedBy: "Gewijzigd door"},
	inPart:    "gedeeltelijk, deels",
	months:    "januari februari maart/mrt april mei juni juli augustus september oktober november december",
}

var polish = lexicon{
	statuses: map[Meaning]string{
		Accepted: "zaakceptowana, zaakceptowany, zaakceptowane, zaakceptowano, przyjęta, przyjęty, przyjęte, zatwierdzona, zatwierdzony, zatwierdzone, " +
			"wdrożona, wdrożony, wdrożone, aktywna, aktywny, obowiązuje",
		Proposed: "proponowana, proponowany, proponowane, zaproponowana, zaproponowany, zaproponowane, propozycja", Draft: "szkic, wersja robocza",
		InReview: "w przeglądzie, w dyskusji", Unanswered: "otwarte, otwarta, otwarty",
		Superseded: "zastąpiona, zastąpiony, zastąpione", Deprecated: "przestarzała, przestarzały, przestarzałe, nieaktualna, nieaktualny",
		Declined: "odrzucona, odrzucony, odrzucone", Withdrawn: "wycofana, wycofany, wycofane", Resolved: "rozwiązane, rozstrzygnięte",
	},
	fields: map[Key]string{
		StatusKey: "Status", DateKey: "Data", OwnerKey: "Autor, autorzy, decydenci, właściciel", TitleKey: "tytuł",
		DecisionKey: "decyzja", ContextKey: "kontekst, motywacja", proseKey: "konsekwencje, uzasadnienie",
	},
	relations: map[RelationType]string{
		Supersedes: "Zastępuje", SupersededBy: "Zastąpiona przez, zastąpiony przez, zastąpione przez", Amends: "Zmienia", AmendedBy: "Zmieniona przez, zmieniony przez",
	},
	inPart: "częściowo",
	months: "stycznia/styczeń lutego/luty marca/marzec kwietnia/kwiecień maja czerwca/czerwiec lipca/lipiec sierpnia/sierpień " +
		"września/wrzesień października listopada grudnia/grudzień",
}

var russian = lexicon{
	statuses: map[Meaning]string{
		Accepted: "принято, принят, принята, утверждено, утверждён, утвержден, утверждена, одобрено, одобрен, реализовано, реализован, " +
			"внедрено, действует, активно, актуально",
		Proposed: "предложено, предложен, предложена, предложение, отложено", Draft: "черновик", InReview: "на рассмотрении, на обсуждении, обсуждается",
		Unanswered: "открыт, открыто", Superseded: "заменено, заменён, заменен, заменена", Deprecated: "устарело, устарел, устарела",
		Declined: "отклонено, отклонён, отклонен, отклонена, не принято", Withdrawn: "отозвано, отозван, отменено, отменён, отменен", Resolved: "решён, решен, закрыт",
	},
	fields: map[Key]string{
		StatusKey: "Статус", DateKey: "Дата", OwnerKey: "Автор, авторы, ответственный, владелец", TitleKey: "название, заголовок",
		DecisionKey: "решение, принятое решение", ContextKey: "контекст, мотивация, контекст и постановка проблемы", proseKey: "последствия, обоснование, причина",
	},
	relations: map[RelationType]string{
		Supersedes: "Заменяет, отменяет", SupersededBy: "Заменено на, заменён на, заменен на, заменена на, заменено, заменён, заменен, заменена",
		Amends: "Дополняет, уточняет", AmendedBy: "Дополнено в, дополнено, дополнен, уточнено",
	},
	inPart: "частично",
	months: "января/январь февраля/февраль марта апреля/апрель мая/май июня/июнь июля/июль августа сентября/сентябрь октября/октябрь ноября/ноябрь декабря/декабрь",
}
