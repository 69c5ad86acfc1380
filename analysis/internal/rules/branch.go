package rules

// These rules compare a branch with its merge base, so package history reports them, and no pass runs them.

var decisionRewritten = &Rule{
	Name: "decision-rewritten", Severity: Info, Category: Judgment, scope: onBranch,
	Summary: "A branch changes the words of a decision that was in force.",
}

var decisionRemoved = &Rule{
	Name: "decision-removed", Severity: Info, Category: Judgment, scope: onBranch,
	Summary: "A branch deletes a decision that was in force.",
}

var claimWeakened = &Rule{
	Name: "claim-weakened", Severity: Info, Category: Judgment, scope: onBranch,
	Summary: "A branch drops or narrows a claim of a decision that stays in force.",
}
