package mcp

import (
	"context"
	"errors"
	"slices"

	"declog/analysis/query"
	"declog/cmd/internal/project"
	"declog/cmd/internal/report"
)

type whyInput struct {
	Paths []string `json:"paths,omitempty" jsonschema:"files or folders from the workspace's root; they need not exist yet"`
	Path  string   `json:"path,omitempty" jsonschema:"one path, in place of paths"`
	window
}

type whyResult struct {
	Records  []reason `json:"records"`
	Others   []string `json:"others,omitempty" jsonschema:"the less specific records, by id and title; none has a claim on the paths. Give limit to get them in full"`
	Rejected []string `json:"rejected,omitempty" jsonschema:"the options that were turned down for these paths"`
	Untied   []string `json:"untied,omitempty" jsonschema:"the paths that no record names and that cite none. That is no permission: a record may still apply"`
	Hits     []string `json:"searchHits,omitempty" jsonschema:"what a search finds for the words of those paths; a guess, and no tie"`
	cut
}

type reason struct {
	mention
	Summary string   `json:"summary" jsonschema:"the sentence that decides"`
	Claims  []string `json:"claims,omitempty" jsonschema:"what it forbids or requires in these paths; check fails if one is broken"`
	How     []string `json:"how"`
}

const (
	// briefBytes is what the records that are given in full may take, unless a call sets its own limit.
	briefBytes = 1500
	// A folder can cite a record from every file.
	maxTies, briefTies = 10, 2
	maxRejected        = 5
)

func (s *server) why(ctx context.Context, p *project.Project, in whyInput) (out whyResult, err error) {
	// A call with path alone, or with a limit, gets every record in full.
	brief, files := in.Paths != nil && in.Limit == 0, in.Paths
	if in.Path != "" || in.Paths == nil {
		files = append(files, in.Path)
	}
	if slices.Equal(files, []string{""}) {
		return out, errors.New(`give paths, such as ["src/db.go"], or ["."] for the whole workspace`)
	}
	for i, written := range files {
		if files[i], err = fromRoot(p.Root, written); err != nil {
			return out, err
		}
	}
	p.LoadCode(ctx)
	answer, lines := s.searcher.Why(p.Snapshot(), files...), report.NewLocator(p.Snapshot())
	out.Records, out.cut = pageOf(answer.Governing, in.window, func(r query.Reason) reason {
		how := report.Fold(r.How, nil, maxTies)
		if brief {
			how = report.Fold(slices.DeleteFunc(r.How, func(tie string) bool { return slices.Contains(r.Claims, tie) }), nil, briefTies)
		}
		return reason{mentionOf(lines, r.Record), r.Summary, r.Claims, append([]string{}, how...)}
	})
	used := 0
	out.Records = slices.DeleteFunc(out.Records, func(r reason) bool {
		isFirst := used == 0
		if used += size(r); !brief || isFirst || used <= briefBytes || r.Claims != nil {
			return false
		}
		out.Others = append(out.Others, r.ID+": "+r.Title)
		return true
	})
	for _, r := range answer.Rejected {
		out.Rejected = append(out.Rejected, r.ID+": "+r.Title)
	}
	out.Rejected = report.Fold(out.Rejected, nil, max(maxRejected, int(min(in.Limit, maxLimit))))
	out.Untied = report.Fold(answer.Untied, nil, maxTies)
	for _, file := range answer.Untied {
		for _, hit := range answer.Guesses[file] {
			if name := hit.ID + ": " + hit.Title; len(out.Hits) < maxTies && !slices.Contains(out.Hits, name) {
				out.Hits = append(out.Hits, name)
			}
		}
	}
	return out, nil
}
