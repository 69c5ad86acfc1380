//go:build !unix

package disk

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Lock is as on Unix. A folder cannot be locked here, so a temporary file stands for it.
func Lock(dir string) (unlock func()) {
	unlock, err := lockedfile.MutexAt(filepath.Join(os.TempDir(), fmt.Sprintf("declog-%.8x.lock", sha256.Sum256([]byte(dir))))).Lock()
	if err != nil {
		return func() {}
	}
	return unlock
}

func standIn(*os.File, fs.FileInfo) bool { return true }
