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
	file = filepath.Clean(file)
	// The library reads an empty URI as "file:///", and a scan from there would read the whole machine.
	return file, file != string(filepath.Separator)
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
		root := rootOf(dir, dirs)
		rel, _ := relative(root, dir)
		scopes[root] = append(scopes[root], rel)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.roots = dirs
	s.folders = slices.DeleteFunc(s.folders, func(f *folder) bool {
		if slices.Equal(f.scopes, scopes[f.options.Root]) && f.scopes != nil {
			delete(scopes, f.options.Root)
			return false
		}
		s.retire(f)
		return true
	})
	for _, root := range slices.Sorted(maps.Keys(scopes)) {
		s.folders = append(s.folders, s.newFolder(index.Options{Root: root, Named: scopes[root]}, scopes[root]))
	}
	for abs, doc := range s.documents {
		if f := s.home(abs); f != doc.folder {
			s.documents[abs] = newVersion(doc, f, abs, doc.uri, doc.version, doc.text)
		}
	}
}

// rootOf returns the repository that holds one of dirs or, with none, the outermost of dirs that does.
func rootOf(dir string, dirs []string) string {
	root, inGit := index.FindRoot(dir)
	if inGit {
		return root
	}
	for _, other := range dirs {
		if _, inside := relative(other, root); inside {
			root = other
		}
	}
	return root
}

// retire stops a folder. s.mu must be held.
func (s *server) retire(f *folder) {
	f.stop()
	s.retired = append(slices.DeleteFunc(s.retired, func(old *folder) bool { return old.published.withdrawn.reached() }), f)
}

// home returns the folder for an open file, and starts one for a markdown file that no workspace
// folder holds: its repository, or else its directory alone. s.mu must be held.
func (s *server) home(abs string) *folder {
	f := s.folderOf(abs)
	root, inGit := index.FindRoot(filepath.Dir(abs))
	if f != nil && (!inGit || len(root) <= len(f.options.Root)) {
		return f
	}
	if _, err := os.Stat(root); err != nil || !record.IsMarkdown(abs) {
		return nil
	}
	f = s.newFolder(index.Options{Root: root, Shallow: !inGit}, nil)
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
