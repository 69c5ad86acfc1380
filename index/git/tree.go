package git

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"declog/index/internal/files"
)

// A Tree is the files of a commit, as a source for the index. It answers as the disk would after
// a checkout of that commit, so what lies outside the repository is read from disk.
type Tree struct {
	objects *Objects
	root    entry
	disk    files.Disk
}

// Tree returns the files of a commit, given by its id. They can be read until Close.
func (o *Objects) Tree(commit string) (*Tree, error) {
	if commit == "" || strings.Trim(commit, "0123456789abcdef") != "" {
		return nil, fmt.Errorf("%q is not the id of a commit", commit)
	}
	id, _, err := o.read(commit+"^{tree}", maxFolderSize)
	return &Tree{o, entry{object: id, mode: fs.ModeDir}, files.Disk(o.root)}, err
}

// Committed marks a tree as a source whose files are all tracked.
func (t *Tree) Committed() {}

// Read returns the bytes of a regular file of at most limit bytes.
func (t *Tree) Read(file string, limit int64) (string, error) {
	switch e, outside, err := t.find(file, files.Follow); {
	case err != nil:
		return "", err
	case outside != "":
		return t.disk.Read(outside, limit)
	case !e.mode.IsRegular():
		return "", files.ErrIrregular
	default:
		_, text, err := t.objects.read(e.object, limit)
		return text, err
	}
}

// List returns the entries of a folder by name: all of them or, if limit is above 0, up to that many.
func (t *Tree) List(dir string, limit int) ([]fs.DirEntry, error) {
	e, outside, err := t.find(dir, files.Follow)
	switch {
	case err != nil:
		return nil, err
	case outside != "":
		return t.disk.List(outside, limit)
	case !e.IsDir():
		return nil, t.fail(dir, syscall.ENOTDIR)
	}
	entries, err := t.objects.list(e)
	if limit > 0 && len(entries) > limit {
		entries = entries[:limit]
	}
	return entries, err
}

// Stat returns the type of what is at a path.
func (t *Tree) Stat(file string, links files.Links) (fs.FileMode, error) {
	e, outside, err := t.find(file, links)
	if outside != "" {
		return t.disk.Stat(outside, links)
	}
	return e.mode, err
}

var errEscapes = errors.New("path escapes from parent") // as os.Root words it

// find returns the entry at a path, or else the absolute path outside the repository that it leads to.
func (t *Tree) find(file string, links files.Links) (found entry, outside string, err error) {
	if filepath.IsAbs(file) {
		return entry{}, file, nil
	}
	trail, rest := []entry{t.root}, strings.Split(file, "/") // the folders from the root down, and the names to go
	for followed := 0; len(rest) > 0; {
		name, at := rest[0], trail[len(trail)-1]
		leavesTo := ""
		switch rest = rest[1:]; {
		case !at.IsDir():
			return entry{}, "", t.fail(file, syscall.ENOTDIR)
		case name == "" || name == ".":
		case name == ".." && len(trail) > 1:
			trail = trail[:len(trail)-1]
		case name == "..":
			leavesTo = t.disk.Abs("..")
		default:
			entries, err := t.objects.list(at)
			i, exists := slices.BinarySearchFunc(entries, name, func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
			if err != nil {
				return entry{}, "", err
			} else if !exists {
				return entry{}, "", t.fail(file, syscall.ENOENT)
			}
			e := entries[i].(entry)
			if e.mode != fs.ModeSymlink || len(rest) == 0 && links == files.NoFollow {
				trail = append(trail, e)
				continue
			}
			if followed++; followed > files.MaxLinks {
				return entry{}, "", t.fail(file, syscall.ELOOP)
			}
			_, target, err := t.objects.read(e.object, files.MaxLinkSize)
			if err != nil {
				return entry{}, "", err
			} else if path.IsAbs(target) {
				leavesTo = target
			} else {
				rest = append(strings.Split(target, "/"), rest...)
			}
		}
		if leavesTo == "" {
			continue
		}
		if links == files.FollowInside {
			return entry{}, "", t.fail(file, errEscapes)
		}
		// A path may come back in, as ../name-of-the-root/README.md does.
		outside = filepath.Join(leavesTo, filepath.Join(rest...))
		inside, err := filepath.Rel(string(t.disk), outside)
		if err != nil || !filepath.IsLocal(inside) {
			return entry{}, outside, nil
		}
		trail, rest = trail[:1], strings.Split(filepath.ToSlash(inside), "/")
	}
	return trail[len(trail)-1], "", nil
}

func (t *Tree) fail(file string, err error) error {
	return &fs.PathError{Op: "open", Path: t.disk.Abs(file), Err: err}
}
