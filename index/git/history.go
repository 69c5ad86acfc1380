package git

import (
	"context"
	"strings"
)

// A Commit is a commit and the paths that it touched. A merge touches none.
type Commit struct {
	Hash    string // abbreviated
	Message string
	Files   map[string]byte // git's status letter for each
}

// Commits returns the latest commits of HEAD, newest first. shallow is set in a shallow clone,
// whose first commits are left out, because they seem to add every file.
func (r *Repo) Commits(ctx context.Context) (commits []Commit, shallow bool, err error) {
	if head, err := r.commit(ctx, "HEAD"); head == "" {
		return nil, false, err
	}
	args := []string{"log", "--max-count=" + maxCommits, "--topo-order", "--no-renames", "--name-status", "--abbrev=8", "--format=#%h %B", "-z"}
	if shallow = r.isShallow(); shallow {
		args = append(args, "--min-parents=1")
	}
	out, err := r.run(ctx, append(args, "HEAD", "--")...)
	for fields := strings.Split(out, "\x00"); len(fields) > 1; fields = fields[1:] {
		field := strings.TrimSpace(fields[0])
		if header, ok := strings.CutPrefix(field, "#"); ok {
			hash, message, _ := strings.Cut(header, " ")
			commits = append(commits, Commit{hash, message, map[string]byte{}})
		} else if field != "" && len(commits) > 0 {
			fields = fields[1:]
			commits[len(commits)-1].Files[fields[0]] = field[0]
		}
	}
	return commits, shallow, err
}

// TextBefore returns a file as it was before a commit, or "" if there was none.
func (r *Repo) TextBefore(commit, file string) string {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	text, _ := r.run(ctx, "cat-file", "blob", commit+"^:"+file)
	return text
}
