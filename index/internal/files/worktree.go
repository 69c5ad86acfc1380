package files

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
)

// The limits on symbolic links: how many one path may pass through, and the bytes of a target.
const MaxLinks, MaxLinkSize = 40, 4 << 10

// A WorkTree is the disk as git means it. With core.symlinks=false, git checks a symbolic link out
// as a file that holds its target; here that is a link again.
type WorkTree struct {
	disk Disk
	read atomic.Pointer[func() checkout]
}

// A checkout is where the disk differs from what git tracks.
type checkout struct {
	textLinks map[string]string // their targets, by path
	sparse    []string          // see Tracked
}

// NewWorkTree returns the work tree at an absolute path, which need not be a repository.
func NewWorkTree(root string) *WorkTree {
	w := &WorkTree{disk: Disk(root)}
	w.Forget()
	return w
}

// Forget has git's index read again when it is next needed.
func (w *WorkTree) Forget() {
	read := sync.OnceValue(func() checkout {
		tracked, c := ReadTracked(w.disk), checkout{textLinks: map[string]string{}}
		for _, file := range tracked.Links { // paths are cloned, or each would keep all of git's index in memory
			if mode, err := w.disk.Stat(file, NoFollow); err != nil || !mode.IsRegular() {
				continue
			}
			// One that has lines is a document, which someone has put in the link's place.
			if target, _ := w.disk.Read(file, MaxLinkSize); target != "" && !strings.Contains(target, "\n") {
				c.textLinks[strings.Clone(file)] = target
			}
		}
		for _, file := range tracked.Sparse {
			c.sparse = append(c.sparse, strings.Clone(file))
		}
		return c
	})
	w.read.Store(&read)
}

func (w *WorkTree) checkout() checkout { return (*w.read.Load())() }

// Resolve returns where a path leads through the links that are checked out as text.
func (w *WorkTree) Resolve(file string, links Links) (string, error) {
	targets := w.checkout().textLinks
	for followed, link := 0, file; len(targets) > 0 && link != path.Dir(link); {
		target, isLink := targets[link]
		if !isLink || link == file && links == NoFollow {
			link = path.Dir(link)
			continue
		}
		if followed++; followed > MaxLinks {
			return "", &fs.PathError{Op: "open", Path: w.disk.Abs(file), Err: syscall.ELOOP}
		}
		if !path.IsAbs(target) {
			target = path.Join(path.Dir(link), target)
		}
		file = path.Join(target, strings.TrimPrefix(file, link))
		link = file
	}
	return file, nil
}

// Read implements Source.
func (w *WorkTree) Read(file string, limit int64) (string, error) {
	file, err := w.Resolve(file, Follow)
	if err != nil {
		return "", err
	}
	return w.disk.Read(file, limit)
}

// List implements Source.
func (w *WorkTree) List(dir string, limit int) ([]fs.DirEntry, error) {
	dir, err := w.Resolve(dir, Follow)
	if err != nil {
		return nil, err
	}
	entries, err := w.disk.List(dir, limit)
	if targets := w.checkout().textLinks; len(targets) > 0 {
		for i, entry := range entries {
			if targets[path.Join(dir, entry.Name())] != "" {
				entries[i] = linkEntry{entry}
			}
		}
	}
	return entries, err
}

type linkEntry struct{ fs.DirEntry }

func (linkEntry) Type() fs.FileMode { return fs.ModeSymlink }

// Stat implements Source.
func (w *WorkTree) Stat(file string, links Links) (fs.FileMode, error) {
	file, err := w.Resolve(file, links)
	if err != nil {
		return 0, err
	}
	if w.checkout().textLinks[file] != "" {
		return fs.ModeSymlink, nil
	}
	return w.disk.Stat(file, links)
}

// IsSparse reports whether git keeps any tracked file off the disk.
func (w *WorkTree) IsSparse() bool { return len(w.checkout().sparse) > 0 }

// LeavesOut reports whether a file or a folder is missing only because the checkout is sparse.
// A sparse index does not say what a missing folder holds, so any path in one counts.
func (w *WorkTree) LeavesOut(file string) bool {
	sparse := w.checkout().sparse
	_, found := slices.BinarySearch(sparse, file)
	for dir := file; !found && dir != path.Dir(dir); dir = path.Dir(dir) {
		_, found = slices.BinarySearch(sparse, dir+"/")
	}
	return (found || len(under(sparse, file)) > 0) && !Exists(w.disk, file)
}

// LeftOut returns the paths at any depth in a folder that are missing only because the checkout is sparse.
func (w *WorkTree) LeftOut(dir string) []string {
	return slices.DeleteFunc(slices.Clone(under(w.checkout().sparse, dir)), func(file string) bool { return Exists(w.disk, file) })
}

// under returns those of some sorted paths that are in a folder.
func under(paths []string, dir string) []string {
	if dir == "." {
		return paths
	}
	from, _ := slices.BinarySearch(paths, dir+"/")
	to, _ := slices.BinarySearch(paths, dir+"0") // the character after the slash
	return paths[from:to]
}
