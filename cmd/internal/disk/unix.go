//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// Lock waits until no other declog is changing the workspace at dir. Taken before the files are read, it
// keeps two commands from taking one number. Where the file system has no locks, the caller goes on without.
func Lock(dir string) (unlock func()) {
	f, err := os.Open(dir) // locking the folder itself leaves no file behind
	if err != nil {
		return func() {}
	}
	for err = syscall.EINTR; errors.Is(err, syscall.EINTR); {
		err = syscall.Flock(int(f.Fd()), syscall.LOCK_EX)
	}
	return func() { _ = f.Close() }
}

// standIn gives f the owner of an old file, and reports whether it can then take that file's place.
func standIn(f *os.File, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	return !ok || stat.Nlink == 1 && f.Chown(int(stat.Uid), int(stat.Gid)) == nil
}
