// Package files is where the index reads: one small interface, and the disk behind it.
package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"unsafe"
)

// A Source holds the files of a workspace. Its methods are safe for concurrent use.
//
// A path is from the root, with slashes. Unlike a path of fs.FS it may start with "..", as a link
// may, or be absolute, as the configuration's overlay may.
type Source interface {
	// Read returns the bytes of a regular file of at most limit bytes. It follows symbolic links.
	Read(file string, limit int64) (string, error)
	// List returns all the entries of a folder by name or, if limit is above 0, any of them up to that many.
	List(dir string, limit int) ([]fs.DirEntry, error)
	// Stat returns the type of what is at a path: 0 for a regular file.
	Stat(file string, links Links) (fs.FileMode, error)
}

// A Commit is a Source whose files are all tracked, so that no ignore file applies to it.
type Commit interface {
	Source
	Committed()
}

// Links says what Stat does with symbolic links.
type Links uint8

// The ways to treat symbolic links.
const (
	NoFollow     Links = iota // report the link that a path ends in
	Follow                    // report what it leads to
	FollowInside              // likewise, but fail if the way there leaves the root
)

// ErrIrregular is the error for reading a folder, a device or a pipe.
var ErrIrregular = errors.New("it is not a regular file")

// TooLarge is the error for a file of more than this many bytes.
type TooLarge int64

func (limit TooLarge) Error() string {
	if limit >= 1<<20 {
		return fmt.Sprintf("it is larger than %d MiB", int64(limit)>>20)
	}
	return fmt.Sprintf("it is larger than %d KiB", int64(limit)>>10)
}

// Exists reports whether anything is at a path, even a dead symbolic link.
func Exists(from Source, file string) bool {
	_, err := from.Stat(file, NoFollow)
	return err == nil
}

// IsDir reports whether a path is a folder, or a symbolic link to one.
func IsDir(from Source, file string) bool {
	mode, err := from.Stat(file, Follow)
	return err == nil && mode.IsDir()
}

// Disk is the Source whose root is at this absolute path.
type Disk string

// Abs returns where a path is on disk.
func (d Disk) Abs(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(string(d), filepath.FromSlash(file))
}

// open does not wait for a writer, as it otherwise would at a FIFO.
func (d Disk) open(file string) (*os.File, error) {
	return os.OpenFile(d.Abs(file), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Read implements Source.
func (d Disk) Read(file string, limit int64) (string, error) {
	f, err := d.open(file)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	switch info, err := f.Stat(); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", ErrIrregular
	case info.Size() > limit:
		return "", TooLarge(limit)
	default:
		data := make([]byte, info.Size())
		n, err := io.ReadFull(f, data)
		if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
			err = nil // it shrank, and the event for that is on its way
		}
		return unsafe.String(unsafe.SliceData(data), n), err
	}
}

// List implements Source.
func (d Disk) List(dir string, limit int) ([]fs.DirEntry, error) {
	if limit <= 0 {
		return os.ReadDir(d.Abs(dir))
	}
	f, err := d.open(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	entries, err := f.ReadDir(limit)
	if errors.Is(err, io.EOF) {
		return nil, nil
	}
	return entries, err
}

// Stat implements Source.
func (d Disk) Stat(file string, links Links) (fs.FileMode, error) {
	switch links {
	case NoFollow:
		return typeOf(os.Lstat(d.Abs(file)))
	case Follow:
		return typeOf(os.Stat(d.Abs(file)))
	}
	root, err := os.OpenRoot(string(d))
	if err != nil {
		return 0, err
	}
	defer func() { _ = root.Close() }()
	return typeOf(root.Stat(file))
}

func typeOf(info fs.FileInfo, err error) (fs.FileMode, error) {
	if err != nil {
		return 0, err
	}
	return info.Mode().Type(), nil
}
