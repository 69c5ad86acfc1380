package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A GitState has values that change when a repository does. They mean nothing else.
type GitState struct {
	Head     string // changes with each commit or checkout; empty outside git
	Excludes string // changes with info/exclude
}

// Git returns the state of the repository at root, at the cost of a few small reads and no process.
func Git(root string) GitState {
	own := filepath.Join(root, ".git")
	if _, err := os.Lstat(own); err != nil {
		return GitState{}
	}
	// In a linked worktree or a submodule, .git is a file that names the real folder.
	if dir, linked := strings.CutPrefix(firstLine(own), "gitdir: "); linked {
		own = from(root, dir)
	}
	shared := from(own, firstLine(filepath.Join(own, "commondir")))
	head := firstLine(filepath.Join(own, "HEAD"))
	if branch, named := strings.CutPrefix(head, "ref: "); named {
		head += firstLine(filepath.Join(shared, branch))
	}
	return GitState{
		Head:     fmt.Sprint(head, stampOf(shared, "packed-refs"), stampOf(shared, "reftable/tables.list"), stampOf(own, "reftable/tables.list")),
		Excludes: fmt.Sprint(stampOf(shared, "info/exclude")),
	}
}

func from(dir, file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(dir, file)
}

// firstLine returns "" for anything but a small regular file.
func firstLine(file string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > 4096 {
		return ""
	}
	data, _ := os.ReadFile(file)
	line, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimSpace(line)
}

func stampOf(dir, file string) stamp {
	info, err := os.Stat(filepath.Join(dir, file))
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}
