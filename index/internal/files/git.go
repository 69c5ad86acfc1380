package files

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"path"
	"path/filepath"
	"strings"
)

// GitFolders returns the folder in which git keeps the state of a work tree, and the one that all the
// repository's work trees share. In a linked work tree or a submodule, .git is a file that leads there.
func GitFolders(from Source) (own, shared string) {
	const maxPath = 4 << 10
	link, _ := from.Read(".git", maxPath)
	own, linked := strings.CutPrefix(strings.TrimSpace(link), "gitdir: ")
	if !linked {
		return ".git", ".git"
	}
	shared, _ = from.Read(path.Join(own, "commondir"), maxPath)
	if shared = strings.TrimSpace(shared); filepath.IsAbs(shared) {
		return own, shared
	}
	return own, path.Join(own, shared)
}

const maxGitIndex = 256 << 20

// Tracked is what git's index says of the files. Each list is sorted.
type Tracked struct {
	Paths  []string // never nil
	Links  []string // those that are symbolic links
	Sparse []string // those that git keeps off the disk; a sparse index has whole folders, as "billing/"
}

// ReadTracked reads git's index. That takes less time than starting git would, and cannot hang.
func ReadTracked(from Source) Tracked {
	dir, _ := GitFolders(from)
	data, _ := from.Read(path.Join(dir, "index"), maxGitIndex)
	for _, hashSize := range []int{sha1.Size, sha256.Size} { // the file does not say which
		if tracked, ok := readGitIndex(data, hashSize); ok {
			return tracked
		}
	}
	return Tracked{Paths: []string{}}
}

// readGitIndex reads an index file, whose layout is in gitformat-index(5).
func readGitIndex(data string, hashSize int) (t Tracked, ok bool) {
	const headerSize, statSize, hasMoreFlags, lengthMask = 12, 40, 0x4000, 0xfff
	const modeAt, linkMode, skipWorktree = 24, 0o120000, 0x40
	if len(data) < headerSize || data[:4] != "DIRC" {
		return t, false
	}
	version, count := data[7], binary.BigEndian.Uint32([]byte(data[8:headerSize]))
	t.Paths, data = make([]string, 0, min(int(count), len(data)/statSize)), data[headerSize:]
	for last := ""; count > 0; count-- {
		at := statSize + hashSize + 2
		if len(data) < at+4 {
			return t, false
		}
		flags := int(binary.BigEndian.Uint16([]byte(data[at-2 : at])))
		isLink, isSparse := binary.BigEndian.Uint32([]byte(data[modeAt:modeAt+4])) == linkMode, false
		if flags&hasMoreFlags != 0 {
			isSparse, at = data[at]&skipWorktree != 0, at+2
		}
		shared := 0
		if version == 4 { // a path starts with the number of bytes to drop from the last one
			drop := int(data[at] & 0x7f)
			if at++; data[at-1] >= 0x80 {
				drop, at = (drop+1)<<7|int(data[at]), at+1
			}
			shared = len(last) - drop
		}
		name, _, ended := strings.Cut(data[at:], "\x00")
		if !ended || shared < 0 || min(shared+len(name), lengthMask) != flags&lengthMask {
			return t, false
		}
		if at += len(name) + 1; version < 4 {
			at = (at + 7) &^ 7
		}
		last, data = last[:shared]+name, data[min(at, len(data)):]
		t.Paths = append(t.Paths, last)
		if isSparse {
			t.Sparse = append(t.Sparse, last)
		} else if isLink {
			t.Links = append(t.Links, last)
		}
	}
	return t, true
}
