package git

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"declog/index"
	"declog/index/internal/files"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

// Branches returns the index.Repository of root, which need not be a repository yet. It stops with ctx.
func Branches(ctx context.Context, root string) index.Repository { return branches{ctx, &Repo{root}} }

type branches struct {
	ctx context.Context
	*Repo
}

func (b branches) exists() bool { return Open(b.root) != nil }

func (b branches) Elsewhere(paths []string, lines bool) ([]index.Trace, error) {
	if !b.exists() {
		return nil, nil
	}
	ctx, cancel := context.WithTimeoutCause(b.ctx, patience, errSlow)
	defer cancel()
	var deleted []index.Trace
	var deletedErr error
	var wg sync.WaitGroup
	wg.Go(func() { deleted, deletedErr = b.deleted(ctx, paths, lines) })
	added, err := b.onBranches(ctx, paths, lines)
	wg.Wait()
	return append(deleted, added...), cmp.Or(err, deletedErr)
}

// maxDeletions is how many of a log's latest commits are searched for deleted records. Only the numbers
// above today's highest matter, and the log has long since passed those that it lost earlier.
const maxDeletions = "100"

func (r *Repo) deleted(ctx context.Context, paths []string, lines bool) (found []index.Trace, err error) {
	shown, sign := []string{"--name-status"}, "D\t"
	if lines {
		shown, sign = []string{"--patch", "--unified=0"}, "-"
	}
	out, err := r.run(ctx, slices.Concat([]string{"log", "--format=", "--no-renames", "--max-count=" + maxDeletions}, shown, []string{"--ignore-missing", "HEAD", "--"}, paths)...)
	for line := range strings.SplitSeq(out, "\n") {
		if text, ok := strings.CutPrefix(line, sign); ok {
			if unquoted, err := strconv.Unquote(text); err == nil { // a path with other letters than ASCII's
				text = unquoted
			}
			found = append(found, index.Trace{Text: text})
		}
	}
	return found, err
}

// onBranches returns what the tips of the branches have and HEAD lacks. It compares their objects
// itself, because `git log --branches` takes ten times as long over a large folder.
func (r *Repo) onBranches(ctx context.Context, paths []string, lines bool) ([]index.Trace, error) {
	head, err := r.commit(ctx, "HEAD")
	if head == "" {
		return nil, err
	}
	refs, err := r.run(ctx, "rev-parse", "--symbolic", "--branches", "--remotes")
	if err != nil {
		return nil, err
	}
	var names strings.Builder
	var asked [][2]string
	for ref := range strings.FieldsSeq(refs) {
		for _, file := range paths {
			if path.Base(ref) != "HEAD" && !strings.Contains(file, "\n") {
				names.WriteString(ref + ":" + strings.TrimPrefix(path.Clean("/"+file), "/") + "\n")
				asked = append(asked, [2]string{ref, file})
			}
		}
	}
	cmd := r.command(ctx, "cat-file", "--batch-check=%(objectname) %(objecttype)")
	cmd.Stdin = strings.NewReader(names.String())
	ids, err := cmd.Output()
	if err != nil {
		return nil, failure(ctx, "cat-file", cmd, err)
	}
	objects, err := r.Objects(ctx)
	if err != nil {
		return nil, err
	}
	c := comparison{lines: lines, seen: map[[2]string]bool{}, atHead: map[string]string{}}
	c.head, err = objects.Tree(head)
	for i, answer := range strings.Split(string(ids), "\n")[:len(asked)] {
		if id, kind, _ := strings.Cut(answer, " "); err == nil && (kind == "tree" || kind == "blob") { // else the branch lacks the path
			c.visit(asked[i][0], asked[i][1], id, kind == "tree")
		}
	}
	return c.found, cmp.Or(objects.Close(), err)
}

// A comparison collects what objects have that HEAD does not. It reads each version of a path once.
type comparison struct {
	head   *Tree
	lines  bool
	seen   map[[2]string]bool // a path, and an id or a line
	atHead map[string]string  // contents, by path
	found  []index.Trace
}

func (c *comparison) isNew(file, what string) bool {
	seen := c.seen[[2]string{file, what}]
	c.seen[[2]string{file, what}] = true
	return !seen
}

// visit leaves any error for Close to report.
func (c *comparison) visit(branch, file, id string, isDir bool) {
	if !c.isNew(file, id) {
		return
	}
	ours, _, _ := c.head.find(file, files.NoFollow)
	if ours.object == "" && !isDir && !c.lines {
		c.found = append(c.found, index.Trace{Text: file, Branch: branch})
	}
	if ours.object == id || !isDir && (!c.lines || !record.IsMarkdown(file)) {
		return
	}
	limit := int64(markdown.MaxSize)
	if isDir {
		limit = maxFolderSize
	}
	if _, known := c.atHead[file]; !known && ours.object != "" {
		_, c.atHead[file], _ = c.head.objects.read(ours.object, limit)
	}
	_, content, _ := c.head.objects.read(id, limit)
	change := source.Difference(c.atHead[file], content)
	start, end := change.Span.Start, change.Span.Start+len(change.New)
	if !isDir {
		for line := range strings.Lines(content[strings.LastIndexByte(content[:start], '\n')+1 : source.NextLine(content, end)]) {
			if c.isNew(file, line) {
				c.found = append(c.found, index.Trace{Text: strings.Clone(line), Branch: branch})
			}
		}
		return
	}
	for at := 0; at < end; {
		size := entrySize(content[at:], id)
		if size == 0 {
			return
		}
		if at += size; at > start {
			if e := parseEntry(content[at-size : at]); e.object != "" {
				c.visit(branch, path.Join(file, e.name), e.object, e.IsDir())
			}
		}
	}
}
