package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"declog/analysis/edit"
	"declog/index/source"
)

// WriteOutput creates or replaces a file that the user named, as Apply would. The file may be outside
// the workspace at dir, but no link in the workspace may lead there.
func WriteOutput(dir, typed, text string) error {
	abs, err := filepath.Abs(typed)
	if err != nil {
		return err
	}
	dir, file := confine(dir, abs)
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	var old []byte
	info, err := root.Lstat(file)
	if err == nil && info.Mode().IsRegular() { // Apply refuses any other
		old, err = root.ReadFile(file)
	}
	isNew := errors.Is(err, fs.ErrNotExist)
	if err != nil && !isNew {
		return fmt.Errorf("cannot write %s: %w", typed, cause(err))
	}
	return Apply(dir, edit.Change{Files: []edit.File{{
		Path: file, NewPath: file, Created: isNew,
		Before: string(old), Edits: []source.Edit{{Span: source.Range(0, len(old)), New: text}},
	}}})
}

// confine parts an absolute path into the folder that a write must stay in, and the rest.
// That is the workspace if the way leads through it, and otherwise the file's own folder.
func confine(workspace, abs string) (dir, file string) {
	dir, file = filepath.Dir(abs), filepath.Base(abs)
	for above := dir; ; above = filepath.Dir(above) { // the topmost counts, as no link of the workspace is before it
		resolved, _ := filepath.EvalSymlinks(above)
		if inside, err := filepath.Rel(workspace, resolved); err == nil && filepath.IsLocal(inside) {
			rest, _ := filepath.Rel(above, abs)
			dir, file = workspace, filepath.Join(inside, rest)
		}
		if above == filepath.Dir(above) {
			return dir, filepath.ToSlash(file)
		}
	}
}
