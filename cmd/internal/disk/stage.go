package disk

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
)

// A stagedFile holds a file's new text beside it, under a name of its own.
type stagedFile struct {
	name string
	// inPlace is set when a rename would take the file from its owner, or part it from its hard links.
	inPlace bool
}

// stage writes text with the owner and the mode of an old file. With none, the umask decides.
func stage(root *os.Root, file, text string, old fs.FileInfo) (stagedFile, error) {
	staged := stagedFile{name: path.Join(path.Dir(file), ".declog-"+rand.Text()+".tmp")}
	f, err := root.OpenFile(staged.name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return staged, err
	}
	if old != nil {
		staged.inPlace = !standIn(f, old)
		err = f.Chmod(old.Mode())
	}
	if err == nil {
		_, err = f.WriteString(text)
	}
	if err = errors.Join(err, f.Sync(), f.Close()); err != nil {
		_ = root.Remove(staged.name)
	}
	return staged, err
}

// replace gives a file the staged text. If that fails, the file has its old text.
func (s stagedFile) replace(root *os.Root, file, text, old string) error {
	if !s.inPlace {
		return rename(root, s.name, file)
	}
	if err := root.Remove(s.name); err != nil { // which leaves room for the text
		return err
	}
	err := root.WriteFile(file, []byte(text), 0)
	if err != nil {
		_ = root.WriteFile(file, []byte(old), 0)
	}
	return err
}
