package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"unsafe"
)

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
