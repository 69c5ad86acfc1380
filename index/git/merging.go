package git

import (
	"cmp"
	"context"
	"path"
	"strings"

	"declog/index"
	"declog/index/internal/files"
	"declog/index/markdown"
)

// sides are the commits of an index.Merge, as git names them.
type sides struct{ ours, theirs, fork, base, head, auto string }

func (b branches) Merging(options index.Options, read func(index.Merge) error) (err error) {
	var m index.Merge
	if !b.exists() {
		return read(m)
	}
	objects, err := b.Objects(b.ctx)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(objects.Close(), err) }()
	if m.Unmerged, err = b.unmerged(objects); err != nil {
		return err
	}
	s := b.sides(len(m.Unmerged) > 0)
	if s.fork == "" {
		return read(m)
	}
	options.Repository = nil // a commit has no branches of its own
	opened := map[string]*index.Workspace{}
	for _, commit := range []string{s.ours, s.theirs, s.fork, s.base, s.head, s.auto} {
		if commit != "" && opened[commit] == nil {
			at, err := objects.Counterpart(options, commit)
			if err != nil {
				return err
			}
			opened[commit] = at.Workspace
		}
	}
	m.Main, m.Branch, m.Fork, m.Base = opened[s.ours], opened[s.theirs], opened[s.fork], opened[s.base]
	if m.BranchIsOurs = b.hasMoreOfMain(s.theirs, s.ours); m.BranchIsOurs {
		m.Main, m.Branch = m.Branch, m.Main
	} else {
		m.Head, m.Auto = opened[s.head], opened[s.auto]
	}
	return read(m)
}

func (b branches) unmerged(objects *Objects) (map[string]index.Unmerged, error) {
	out, err := b.run(b.ctx, "ls-files", "--unmerged", "-z")
	found, versions := map[string]index.Unmerged{}, map[string]int{}
	for entry := range strings.FieldsFuncSeq(out, isNUL) { // "MODE ID STAGE\tPATH"
		about, file, _ := strings.Cut(entry, "\t")
		u, fields := found[file], strings.Fields(about)
		if fields[2] != "1" {
			versions[file]++
		} else if strings.HasPrefix(fields[0], "100") {
			_, u.Base, _ = objects.read(fields[1], markdown.MaxSize) // one that is too large is not merged
		}
		u.OneSided = versions[file] < 2
		found[file] = u
	}
	return found, err
}

// sides finds what git is joining or, unless files are in conflict, has just joined. The fork is "" if there is nothing.
func (b branches) sides(conflicted bool) (s sides) {
	id := func(ref string) string {
		commit, _ := b.commit(b.ctx, ref)
		return commit
	}
	switch onto, tip := b.rebasing(); {
	case id("MERGE_HEAD") != "":
		s = sides{ours: id("HEAD"), theirs: id("MERGE_HEAD")}
	case onto != "": // the commits that were picked before this one are of its side too
		s = sides{ours: id(onto), theirs: cmp.Or(id("REBASE_HEAD"), id(tip)), base: id("REBASE_HEAD^")}
		if conflicted && s.base != "" && id("HEAD") != s.ours {
			s.head = id("HEAD")
			s.auto, _ = b.query(b.ctx, "rev-parse", "--verify", "--quiet", "AUTO_MERGE^{tree}")
		}
	case id("CHERRY_PICK_HEAD") != "":
		s = sides{ours: id("HEAD"), theirs: id("CHERRY_PICK_HEAD"), base: id("CHERRY_PICK_HEAD^")}
	case conflicted: // as by `git stash pop`
	case id("HEAD^2") != "":
		s = sides{ours: id("HEAD^1"), theirs: id("HEAD^2")}
	default:
		onto, tip = b.rebased()
		s = sides{ours: id(onto), theirs: id(tip)}
	}
	if s.ours != "" && s.theirs != "" {
		s.fork, _ = b.query(b.ctx, "merge-base", s.ours, s.theirs)
		s.base = cmp.Or(s.base, s.fork)
	}
	return s
}

// rebasing returns the commit that a rebase is moving a branch onto, and the branch's old tip.
func (b branches) rebasing() (onto, tip string) {
	disk := files.Disk(b.root)
	own, _ := files.GitFolders(disk)
	read := func(name string) string {
		merge, _ := disk.Read(path.Join(own, "rebase-merge", name), 1<<10)
		apply, _ := disk.Read(path.Join(own, "rebase-apply", name), 1<<10)
		return strings.TrimSpace(merge + apply)
	}
	return read("onto"), read("orig-head")
}

// rebased is rebasing for a rebase that is the last thing that happened to this branch.
func (b branches) rebased() (onto, tip string) {
	branch, _ := b.query(b.ctx, "symbolic-ref", "--quiet", "HEAD")
	if branch == "" {
		return "", ""
	}
	last, _ := b.query(b.ctx, "log", "--walk-reflogs", "-1", "--format=%gs", branch, "--")
	_, onto, _ = strings.Cut(last, ": "+branch+" onto ") // "rebase (finish): refs/heads/topic onto ID"
	return onto, branch + "@{1}"
}

// hasMoreOfMain reports whether a commit has more of the main branch than another. What is published counts first.
func (b branches) hasMoreOfMain(one, other string) bool {
	shared := func(x, y string) string {
		commit, _ := b.query(b.ctx, "merge-base", x, y)
		return commit
	}
	for _, main := range b.mains(b.ctx) {
		if mine, theirs := shared(main, one), shared(main, other); mine != theirs {
			return shared(mine, theirs) == theirs
		}
	}
	return false
}

// mains returns the refs that may be the main branch, the likeliest first.
func (r *Repo) mains(ctx context.Context) (refs []string) {
	named, _ := r.query(ctx, "symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD")
	for _, ref := range []string{named, "origin/main", "origin/master", "main", "master", "trunk", "develop"} {
		if commit, _ := r.commit(ctx, ref); commit != "" {
			refs = append(refs, ref)
		}
	}
	return refs
}
