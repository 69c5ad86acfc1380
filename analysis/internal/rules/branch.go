package rules

// These rules compare a branch with its merge base, so package history reports them, and no pass runs them.

var decisionRewritten = &Rule{
	Name: "decision-rewritten", Severity: Info, Category: Judgment, scope: onBranch,
	Summary: "A branch changes the words of a decision that was in force.",
	Doc: "Only `check --since` reports it. The words are those of the Decision, or of the body if there is none. " +
		"White space, markup, link destinations and an added, dated amendment are no rewrite.",
}

var decisionRemoved = &Rule{
	Name: "decision-removed", Severity: Info, Category: Judgment, scope: onBranch,
	Summary: "A branch deletes a decision that was in force.",
	Doc:     "Only `check --since` reports it. A record that is moved, renumbered or split off is not removed.",
}

var claimWeakened = &Rule{
	Name: "claim-weakened", Severity: Info, Category: Judgment, scope: onBranch,
	Summary: "A branch drops or narrows a claim of a decision that stays in force.",
	Doc: "Only `check --since` reports it. A claim is weakened when its pattern is gone or replaced, or when a file that it covered is no longer covered. " +
		"Adding an alternative to a forbidden pattern is no weakening.",
}
