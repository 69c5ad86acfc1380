package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	modeLink      = "120000"
	modeSubmodule = "160000"

	// blobsPerCall keeps a command line within the limit of Windows.
	blobsPerCall = 400
)

var errPartial = errors.New("this partial clone lacks files of that commit, and declog fetches nothing; clone without --filter")

type entry struct {
	path, mode, object string
	size               int // negative if the object is not in this clone
}

// Export writes the tree of a commit, given by its id, into an empty folder. Only the files that
// wanted picks get their content; the others merely exist. Unlike a checkout, it runs no filter.
func (r *Repo) Export(ctx context.Context, commit, dir string, wanted func(file string) bool) error {
	entries, err := r.list(ctx, commit)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // no path in the tree leads out of dir, by .. or by a link
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	links, linked := map[string]string{}, map[string]bool{}
	err = r.read(ctx, entries, func(e entry) bool { return e.mode == modeLink }, func(e entry, target string) error {
		links[e.path] = target
		if wanted(e.path) {
			linked[path.Join(path.Dir(e.path), target)] = true
		}
		return nil
	})
	if err != nil {
		return err
	}
	filled := func(e entry) bool {
		return e.mode != modeLink && e.mode != modeSubmodule && (wanted(e.path) || linked[e.path])
	}
	made := map[string]bool{}
	for _, e := range entries {
		// A name that this system cannot hold is missing from the work tree too.
		if parent := path.Dir(e.path); !made[parent] {
			made[parent] = true
			_ = root.MkdirAll(parent, 0o700)
		}
		switch {
		case e.mode == modeSubmodule:
			_ = root.Mkdir(e.path, 0o700)
		case e.mode == modeLink && root.Symlink(filepath.FromSlash(links[e.path]), e.path) == nil:
		case !filled(e):
			_ = root.WriteFile(e.path, nil, 0o600)
		}
	}
	return r.read(ctx, entries, filled, func(e entry, content string) error { return root.WriteFile(e.path, []byte(content), 0o600) })
}

// list returns the files of a commit, except those that git would refuse to check out.
func (r *Repo) list(ctx context.Context, commit string) (entries []entry, err error) {
	out, err := r.Run(ctx, "ls-tree", "-r", "-z", "--long", "--full-tree", commit)
	if err != nil {
		if strings.Contains(err.Error(), "promisor") {
			return nil, errPartial
		}
		return nil, err
	}
	for line := range strings.SplitSeq(out, "\x00") {
		about, file, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about)
		if len(fields) != 4 || !filepath.IsLocal(file) || strings.Contains("/"+strings.ToLower(file)+"/", "/.git/") {
			continue
		}
		size, err := strconv.Atoi(fields[3])
		if err != nil {
			size = -1
		}
		entries = append(entries, entry{path: file, mode: fields[0], object: fields[2], size: size})
	}
	return entries, nil
}

// read hands use the content of each entry that pick accepts.
func (r *Repo) read(ctx context.Context, entries []entry, pick func(entry) bool, use func(entry, string) error) error {
	picked := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !pick(e) })
	for batch := range slices.Chunk(picked, blobsPerCall) {
		// git shows a blob once however often it is named, and puts nothing between two.
		args, starts, total := []string{"show", "--no-textconv", "--no-ext-diff"}, map[string]int{}, 0
		for _, e := range batch {
			if e.size < 0 {
				return errPartial
			}
			if _, seen := starts[e.object]; !seen {
				args, starts[e.object] = append(args, e.object), total
				total += e.size
			}
		}
		out, err := r.Run(ctx, append(args, "--")...)
		if err != nil {
			return err
		}
		if len(out) != total {
			return fmt.Errorf("git show gave %d bytes for files that hold %d", len(out), total)
		}
		for _, e := range batch {
			if err := use(e, out[starts[e.object]:][:e.size]); err != nil {
				return err
			}
		}
	}
	return nil
}
