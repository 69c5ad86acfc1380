package tree

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"path"
	"strings"

	"declog/index/internal/files"
)

const maxGitIndex = 256 << 20

// trackedFiles returns the paths in git's index, sorted, and never nil. Reading that file takes
// less time than starting git would, and cannot hang.
func trackedFiles(from files.Source) []string {
	dir, _ := files.GitFolders(from)
	data, _ := from.Read(path.Join(dir, "index"), maxGitIndex)
	for _, hashSize := range []int{sha1.Size, sha256.Size} { // the file does not say which
		if paths, ok := readGitIndex(data, hashSize); ok {
			return paths
		}
	}
	return []string{}
}

// readGitIndex returns the paths of an index file, whose layout is in gitformat-index(5).
func readGitIndex(data string, hashSize int) (paths []string, ok bool) {
	const headerSize, statSize, hasMoreFlags, lengthMask = 12, 40, 0x4000, 0xfff
	if len(data) < headerSize || data[:4] != "DIRC" {
		return nil, false
	}
	version, count := data[7], binary.BigEndian.Uint32([]byte(data[8:headerSize]))
	paths, data = []string{}, data[headerSize:]
	for last := ""; count > 0; count-- {
		at := statSize + hashSize + 2
		if len(data) < at+4 {
			return nil, false
		}
		flags := int(binary.BigEndian.Uint16([]byte(data[at-2 : at])))
		if flags&hasMoreFlags != 0 {
			at += 2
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
			return nil, false
		}
		if at += len(name) + 1; version < 4 {
			at = (at + 7) &^ 7
		}
		last, data = last[:shared]+name, data[min(at, len(data)):]
		paths = append(paths, last)
	}
	return paths, true
}
