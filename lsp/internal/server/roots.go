package server

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"declog/index"
	"declog/index/record"
)

// diskPath returns the cleaned path of a file URI. Two spellings of one file give one path.
func diskPath(u uri.URI) (string, bool) {
	if !u.IsFile() {
		return "", false
	}
	file := u.FsPath()
	if !filepath.IsAbs(file) { // a drive letter, on a system with none
		file = string(filepath.Separator) + file
	}
	return filepath.Clean(file), true
}

// relative returns a path from a root, with slashes, if it is inside.
func relative(root, abs string) (string, bool) {
	rel, err := filepath.Rel(root, abs)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

func (s *server) allFolders() []*folder {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.folders)
}

// folderOf returns the innermost folder that holds a path, or nil. s.mu must be held.
func (s *server) folderOf(abs string) (found *folder) {
	for _, f := range s.folders {
		rel, inside := relative(f.options.Root, abs)
		if inside && (!f.options.Shallow || filepath.Dir(rel) == ".") && (found == nil || len(f.options.Root) > len(found.options.Root)) {
			found = f
		}
	}
	return found
}

// setRoots has one folder serve each repository that holds a workspace folder, as the command line would.
func (s *server) setRoots(dirs []string) {
	scopes := map[string][]string{}
	for _, dir := range dirs {
		root, _ := index.FindRoot(dir)
		rel, _ := relative(root, dir)
		scopes[root] = append(scopes[root], rel)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.roots = dirs
	var retired []*folder
	s.folders = slices.DeleteFunc(s.folders, func(f *folder) bool {
		if slices.Equal(f.scopes, scopes[f.options.Root]) && f.scopes != nil {
			delete(scopes, f.options.Root)
			return false
		}
		retired = append(retired, f)
		f.stop()
		return true
	})
	for _, root := range slices.Sorted(maps.Keys(scopes)) {
		s.folders = append(s.folders, s.newFolder(index.Options{Root: root, Named: scopes[root]}, scopes[root], retired))
	}
	for abs, doc := range s.documents {
		if f := s.home(abs, retired); f != doc.folder {
			s.documents[abs] = s.revise(nil, f, abs, doc.uri, doc.version, doc.text)
		}
	}
}

// home returns the folder for an open file, and starts one for a markdown file that no workspace
// folder holds: its repository, or else its directory alone. s.mu must be held.
func (s *server) home(abs string, after []*folder) *folder {
	f := s.folderOf(abs)
	root, inGit := index.FindRoot(filepath.Dir(abs))
	if f != nil && (!inGit || len(root) <= len(f.options.Root)) {
		return f
	}
	if _, err := os.Stat(root); err != nil || !record.IsMarkdown(abs) {
		return nil
	}
	f = s.newFolder(index.Options{Root: root, Shallow: !inGit}, nil, after)
	s.folders = append(s.folders, f)
	return f
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	dirs := slices.Clone(s.roots)
	for _, removed := range params.Event.Removed {
		dir, _ := diskPath(removed.URI)
		dirs = slices.DeleteFunc(dirs, func(other string) bool { return other == dir })
	}
	for _, added := range params.Event.Added {
		if dir, ok := diskPath(added.URI); ok && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	s.setRoots(dirs)
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	for _, f := range s.allFolders() {
		var paths []string
		for _, event := range params.Changes {
			if abs, ok := diskPath(event.URI); ok {
				if rel, inside := relative(f.options.Root, abs); inside {
					paths = append(paths, rel)
				}
			}
		}
		f.changed(paths...)
	}
}
