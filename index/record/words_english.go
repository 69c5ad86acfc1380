package record

var english = lexicon{
	statuses: map[Meaning]string{
		Accepted: "accepted, approved, implemented, adopted, active, released, decided, confirmed, final, done, completed, amended, " +
			"implementable, implementing, recommended, shipped, ready for release, agreed, ratified, published, committed, merged, " +
			"complete, delivered, deployed, applied, enacted, locked, settled, finalized, finalised, living, current, binding, " +
			"in force, in effect, effective, stable, provisionally accepted, conditionally accepted, fully implemented, built, verified, validated, landed, live, production, in use, operational, chosen, selected, " +
			"accept, approve, adopt, publish, fixed",
		Proposed: "proposed, pending, on hold, deferred, postponed, proposal, provisional, tentative, exploring, idea, ideation, " +
			"prediscussion, stagnant, parked, blocked, undecided, submitted, in progress, not yet, not decided, to be decided",
		Draft: "draft, wip, work in progress, drafting, drafted",
		InReview: "review, in review, under review, discussion, in discussion, under discussion, last call, final comment period, " +
			"under consideration, ready for review, awaiting, request for comments",
		Unanswered: "open",
		Superseded: "superseded, superceded, superseeded, replaced",
		Deprecated: "deprecated, obsolete, retired, discontinued, obsoleted, archived, outdated, inactive, no longer",
		Declined:   "rejected, declined, reverted, reversed, revoked, rescinded, denied, not approved, not accepted, not adopted, not planned, wontfix",
		Withdrawn:  "withdrawn, abandoned, cancelled, canceled, dropped, discarded",
		Resolved:   "resolved, answered, closed",
	},
	traits: map[Trait]string{
		Decisive:  "accepted, proposed, superseded, superceded",
		Plain:     "accepted, proposed, superseded, superceded, rejected, withdrawn, deprecated, draft, under discussion, under review",
		Delivered: "implemented, released, shipped, done, completed, complete, delivered, deployed, merged",
		Topical:   "proposal, current, stable, review, discussion, idea, final",
		Synonym:   "approved, adopted, settled, superceded, declined, in review, answered",
		PutOff:    "deferred, postponed, on hold, parked",
		Shelved:   "archived, closed",
	},
	fields: map[Key]string{
		StatusKey: "Status, stage, state, decision status, adr status, rfc status, current status, lifecycle",
		DateKey:   "Date, created, created at, created on, decided, decided on, decided at, raised, opened, rejected, when",
		OwnerKey:  "Owner, owners, author, authors, decider, deciders, decision makers, decision maker, decided by, made by, assigned to",
		TitleKey:  "title, name, feature name", IDKey: "id, number", ADRKey: "adr", DomainKey: "domain",
		CommentsCloseKey: "comments close", ReviewedKey: "reviewed, last reviewed", ReviewByKey: "review by", StillOpenKey: "still open, still open as of",
		AppliesToKey: "applies to", ForbidsKey: "forbids", RequiresKey: "requires",
		Key(FromRFC): "rfc",
		DecisionKey:  "decision, decisions, decision outcome, the decision, decision made, final decision",
		ContextKey:   "context, context and problem statement, motivation, problem statement, abstract",
		proposalKey: "proposal, proposed solution, proposed design, proposed change, proposed changes, detailed design, detailed explanation, " +
			"design details, drawbacks, rationale and alternatives, prior art, unresolved questions, guide-level explanation, specification",
		proseKey: "rationale, cost, question, reason, why, consequences, alternatives, choice, summary, amendment, note, notes, " +
			"problem, background, trade-offs, alternatives considered, options considered, considered options, reasoning",
		changelogKey: "changelog, history, timeline", metaKey: "meta, metadata",
	},
	relations: map[RelationType]string{
		Supersedes:   "Supersedes, supercedes, replaces, reverses",
		SupersededBy: "Superseded by, superceded by, superseeded by, replaced by, deprecated by, obsoleted by",
		Amends:       "Amends, refines, revises, amendment to",
		AmendedBy:    "Amended by, refined by, revised by",
		Resolves:     "Resolves, answers, resolved",
		ResolvedBy:   "Resolved by, resolved as, resolved in, answered by",
	},
	inPart: "in part, partly, partially, partial",
	months: "january february march april may june july august september october november december",
}

// topicalFields are the names of fields that head ordinary sections too.
var topicalFields = []string{"state", "stage", "data", "when", "rejected", "decided", "resolved", "answers"}
