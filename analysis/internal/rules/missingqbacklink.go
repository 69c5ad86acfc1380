package rules

import (
	"fmt"
	"slices"
	"strings"

	"declog/index/record"
)

var missingQBacklink = &Rule{
	Name: "missing-q-backlink", Severity: Warning, Category: Mechanical,
	Summary: "A decision resolves a question that does not say so, or the reverse.",
	run: func(p *pass) {
		for edge := range p.unanswered(record.Resolves, record.ResolvedBy) {
			decision, question := edge.From, edge.To
			if edge.Type == record.ResolvedBy {
				decision, question = question, decision
			}
			if question.Kind() != record.Question || decision.Kind() == record.Question {
				continue
			}
			f := Finding{ID: decision.Label + ":" + question.Label, Related: related(edge.To, "the other side is missing here"), Guess: edge.Source == record.Guessed}
			if edge.Type == record.ResolvedBy {
				f.Message = fmt.Sprintf("%s is resolved by %s, which does not say so; add \"Resolves: %[1]s\" to it", question.Label, decision.Label)
				f.Fixes = p.otherSide(edge, fmt.Sprintf("Add \"Resolves: %s\" to %s", question.Label, decision.Label), "")
				p.report(edge.Target.Span, f)
				continue
			}
			answered := hasRelation(question, record.ResolvedBy)
			namesInTitle := question.State() == record.Ended && slices.Contains(record.Words(question.Title), decision.Label)
			lastWord := decision.Status.Meaning == record.Superseded && !answered
			if settles := decision.Binds() || decision.Kind() == record.Rejected || lastWord; !settles || namesInTitle {
				continue
			}
			status := question.Status
			// "Withdrawn" and "Resolved → n/a" say something else, which is not ours to write over.
			justResolved := status.Meaning == record.Resolved && !strings.ContainsAny(status.Text, "→>") && len(record.Words(status.Text)) == 1
			free := question.State() == record.Open || answered || justResolved
			f.Message = fmt.Sprintf("%s resolves %s, which does not say so; mark it \"Resolved → %[1]s\"", decision.Label, question.Label)
			f.Fixes = p.otherSide(edge, fmt.Sprintf("Mark %s as resolved by %s", question.Label, decision.Label), when(!free, "it says "+quote(status.Text)))
			p.report(edge.Target.Span, f)
		}
	},
}
