package tree

import (
	"errors"
	"io"
	"os"
	"syscall"
	"unsafe"

	"declog/index/markdown"
)

// Read returns the bytes of a regular file of at most markdown.MaxSize.
func Read(abs string) (string, error) {
	f, err := os.OpenFile(abs, os.O_RDONLY|syscall.O_NONBLOCK, 0) // opening a FIFO would wait for a writer
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	switch info, err := f.Stat(); {
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", errors.New("it is not a regular file")
	case info.Size() > markdown.MaxSize:
		return "", markdown.ErrTooLarge
	default:
		data := make([]byte, info.Size())
		n, err := io.ReadFull(f, data)
		if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
			err = nil // it shrank, and the event for that is on its way
		}
		return unsafe.String(unsafe.SliceData(data), n), err
	}
}
