// Package disk writes a change so that every file is at all times either old or new.
package disk

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"slices"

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

func verify(root *os.Root, f edit.File) (fs.FileMode, error) {
	if f.Created || f.NewPath != f.Path {
		if _, err := root.Lstat(f.NewPath); err == nil {
			return 0, fmt.Errorf("%s already exists; choose another name", f.NewPath)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return 0, fmt.Errorf("cannot create %s: %w", f.NewPath, cause(err))
		}
	}
	if f.Created {
		return 0, nil
	}
	info, err := root.Lstat(f.Path)
	switch {
	case err != nil:
		return 0, fmt.Errorf("cannot change %s: %w", f.Path, cause(err))
	case !info.Mode().IsRegular():
		return 0, fmt.Errorf("%s is a link or a special file, which declog does not write through", f.Path)
	case info.Mode()&0o200 == 0:
		return 0, fmt.Errorf("%s is read-only; make it writable, and try again", f.Path)
	}
	data, err := root.ReadFile(f.Path)
	if err != nil {
		return 0, fmt.Errorf("cannot change %s: %w", f.Path, cause(err))
	}
	if string(data) != f.Before {
		return 0, fmt.Errorf("%s changed after it was read; try again", f.Path)
	}
	return info.Mode().Perm(), nil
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
	modes := make([]fs.FileMode, len(change.Files))
	for i, f := range change.Files {
		if modes[i], err = verify(root, f); err != nil {
			return err
		}
	}

	// Ctrl-C must not end the program before the staged files are removed, or all in place.
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	var undo []func() error
	defer func() {
		for _, step := range slices.Backward(undo) {
			if failure := step(); failure != nil && !errors.Is(failure, fs.ErrNotExist) {
				err = errors.Join(err, failure)
			}
		}
	}()
	staged := make([]string, len(change.Files))
	for i, f := range change.Files {
		if err := makeDirs(root, path.Dir(f.NewPath), &undo); err != nil {
			return fmt.Errorf("cannot create %s: %w", f.NewPath, cause(err))
		}
		if staged[i], err = stage(root, f.Path, f.After(), modes[i]); err != nil {
			return fmt.Errorf("cannot write %s, so nothing was changed: %w", f.Path, cause(err))
		}
		if undo = append(undo, func() error { return root.Remove(staged[i]) }); interrupted.Err() != nil {
			return errors.New("interrupted, so nothing was changed")
		}
	}
	for i, f := range change.Files {
		// Staging many files takes long enough for someone to have saved one.
		if _, err := verify(root, f); err != nil {
			return err
		}
		if err := root.Rename(staged[i], f.Path); err != nil {
			return fmt.Errorf("cannot write %s: %w", f.Path, err)
		}
		undo = append(undo, func() error { return restore(root, f, modes[i]) })
	}
	for _, f := range change.Files {
		if f.NewPath != f.Path {
			if err := root.Rename(f.Path, f.NewPath); err != nil {
				return fmt.Errorf("cannot rename %s: %w", f.Path, err)
			}
			undo = append(undo, func() error { return root.Rename(f.NewPath, f.Path) })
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

// stage writes text beside a file, under a name of its own. With mode 0 the umask decides.
func stage(root *os.Root, file, text string, mode fs.FileMode) (string, error) {
	name := path.Join(path.Dir(file), ".declog-"+rand.Text()+".tmp")
	f, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if mode != 0 {
		err = f.Chmod(mode)
	}
	if err == nil {
		_, err = f.WriteString(text)
	}
	if err = errors.Join(err, f.Sync(), f.Close()); err != nil {
		_ = root.Remove(name)
	}
	return name, err
}

func restore(root *os.Root, f edit.File, mode fs.FileMode) error {
	if f.Created {
		return root.Remove(f.Path)
	}
	name, err := stage(root, f.Path, f.Before, mode)
	if err != nil {
		return fmt.Errorf("%s keeps its new text: %w", f.Path, err)
	}
	return root.Rename(name, f.Path)
}
