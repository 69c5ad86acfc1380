// Package disk writes a change so that every file is at all times either old or new.
package disk

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"declog/analysis/edit"
)

// Verify returns why one file of a change cannot be written under dir, or nil.
func Verify(dir string, f edit.File) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	_, err = verify(root, f)
	return err
}

// verify returns what is on disk for a file that may be written: nil for a new one.
func verify(root *os.Root, f edit.File) (fs.FileInfo, error) {
	for _, file := range []string{f.Path, f.NewPath} {
		if insideGit(root, file) {
			return nil, fmt.Errorf("%s is inside .git, where declog writes nothing", file)
		}
	}
	if f.Created || f.NewPath != f.Path {
		if _, err := root.Lstat(f.NewPath); err == nil {
			return nil, fmt.Errorf("%s already exists; choose another name", f.NewPath)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot create %s: %w", f.NewPath, cause(err))
		}
	}
	if f.Created {
		return nil, nil
	}
	info, err := root.Lstat(f.Path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot change %s: %w", f.Path, cause(err))
	case f.Folder && info.IsDir():
		return info, nil
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is a link or a special file, which declog does not write through", f.Path)
	case info.Mode()&0o200 == 0:
		return nil, fmt.Errorf("%s is read-only; make it writable, and try again", f.Path)
	}
	var data []byte
	err = patiently(func() (err error) {
		data, err = root.ReadFile(f.Path)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot change %s: %w", f.Path, cause(err))
	}
	if string(data) != f.Before {
		return nil, fmt.Errorf("%s changed after it was read; try again", f.Path)
	}
	return info, nil
}

// insideGit reports whether a path, which need not exist, is under a .git folder, by name or through a link.
func insideGit(root *os.Root, file string) bool {
	top, _ := filepath.EvalSymlinks(root.Name())
	for dir := path.Dir(file); dir != "." && dir != "/" && !edit.InGit(file); dir = path.Dir(dir) {
		if resolved, err := filepath.EvalSymlinks(filepath.Join(top, dir)); err == nil {
			return edit.InGit(filepath.ToSlash(strings.TrimPrefix(resolved, top)))
		}
	}
	return edit.InGit(file)
}

func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Apply writes a change under dir. It checks and stages every file before it replaces any,
// and on failure puts back those it has replaced.
func Apply(dir string, change edit.Change) (err error) {
	root, err := os.OpenRoot(dir) // no path through it, by .. or by a link, leaves dir
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	olds := make([]fs.FileInfo, len(change.Files))
	for i, f := range change.Files {
		if olds[i], err = verify(root, f); err != nil {
			return err
		}
	}

	// No signal may end the program before the staged files are removed, or all in place.
	// One that is ignored, as under nohup, stays so.
	signals := append(slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored), syscall.SIGTERM)
	interrupted, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	var undo []func() error
	defer func() {
		for _, step := range slices.Backward(undo) {
			if failure := step(); failure != nil && !errors.Is(failure, fs.ErrNotExist) {
				err = errors.Join(err, failure)
			}
		}
	}()
	staged := make([]stagedFile, len(change.Files))
	for i, f := range change.Files {
		if err := makeDirs(root, path.Dir(f.NewPath), &undo); err != nil {
			return fmt.Errorf("cannot create %s: %w", f.NewPath, cause(err))
		}
		if f.Folder {
			continue
		}
		if staged[i], err = stage(root, f.Path, f.After(), olds[i]); err != nil {
			return fmt.Errorf("cannot write %s, so nothing was changed: %w", f.Path, cause(err))
		}
		if undo = append(undo, func() error { return root.Remove(staged[i].name) }); interrupted.Err() != nil {
			return errors.New("interrupted, so nothing was changed")
		}
	}
	for i, f := range change.Files {
		// Staging many files takes long enough for someone to have saved one.
		if _, err := verify(root, f); err != nil {
			return err
		}
		if f.Folder {
			continue
		}
		if err := staged[i].replace(root, f.Path, f.After(), f.Before); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.Path, cause(err))
		}
		undo = append(undo, func() error { return restore(root, f, olds[i]) })
	}
	for _, f := range change.Files {
		if f.NewPath != f.Path {
			if err := rename(root, f.Path, f.NewPath); err != nil {
				return fmt.Errorf("cannot rename %s: %w", f.Path, err)
			}
			undo = append(undo, func() error { return rename(root, f.NewPath, f.Path) })
		}
	}
	undo = nil
	return nil
}

func makeDirs(root *os.Root, dir string, undo *[]func() error) error {
	if _, err := root.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makeDirs(root, path.Dir(dir), undo); err != nil {
		return err
	}
	*undo = append(*undo, func() error { return root.Remove(dir) })
	return root.Mkdir(dir, 0o777)
}

func restore(root *os.Root, f edit.File, old fs.FileInfo) error {
	if f.Created {
		return root.Remove(f.Path)
	}
	staged, err := stage(root, f.Path, f.Before, old)
	if err != nil {
		return fmt.Errorf("%s keeps its new text: %w", f.Path, err)
	}
	return staged.replace(root, f.Path, f.Before, f.After())
}
