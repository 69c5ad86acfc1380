package disk

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

var errInUse = errors.New("it is in use by another program; close it there, and try again")

// patiently runs a step on a file, and again for about a second while the file is in use.
// On Windows a virus scanner or an indexer often has a new file open for a moment.
func patiently(step func() error) error {
	for pause := 10 * time.Millisecond; ; pause *= 2 {
		if err := step(); !isInUse(err) {
			return err
		}
		if pause > time.Second/2 {
			return errInUse
		}
		time.Sleep(pause)
	}
}

func isInUse(err error) bool {
	const accessDenied, sharingViolation, lockViolation = 5, 32, 33 // the first is for a rename onto an open file
	code, _ := errors.AsType[syscall.Errno](err)
	return runtime.GOOS == "windows" && (code == accessDenied || code == sharingViolation || code == lockViolation)
}

func rename(root *os.Root, from, to string) error {
	return patiently(func() error { return root.Rename(from, to) })
}
