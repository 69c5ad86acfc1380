package git

import (
	"bufio"
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"declog/index/internal/files"
)

var errPartial = errors.New("this partial clone lacks files of that commit, and declog fetches nothing; clone without --filter")

// Objects reads commits through one git process. Unlike a checkout, it runs no filter.
// The trees of many commits share the folders that they have in common. It is safe for concurrent use.
type Objects struct {
	ctx     context.Context
	root    string
	folders sync.Map // of []fs.DirEntry by object id

	mu  sync.Mutex
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
	err error // once set, git has ended
}

// Objects starts git, which runs until Close or the end of ctx.
func (r *Repo) Objects(ctx context.Context) (*Objects, error) {
	o := &Objects{ctx: ctx, root: r.root, cmd: r.command(ctx, "cat-file", "--batch")}
	in, err := o.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := o.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	o.in, o.out = in, bufio.NewReaderSize(out, 64<<10)
	return o, failure(ctx, "cat-file", o.cmd, o.cmd.Start())
}

// Close ends git. It returns an error if any object could not be read, in which case
// whatever was made of the trees is incomplete.
func (o *Objects) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if errors.Is(o.err, fs.ErrClosed) {
		return nil
	}
	if o.err != nil {
		return o.err
	}
	o.err = fs.ErrClosed
	return o.wait()
}

// failure returns why an object could not be read, if one could not.
func (o *Objects) failure() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

func (o *Objects) wait() error {
	_ = o.in.Close()
	err := failure(o.ctx, "cat-file", o.cmd, o.cmd.Wait())
	if err != nil && strings.Contains(err.Error(), "promisor") {
		return errPartial
	}
	return err
}

// read returns the id and the content of an object of at most limit bytes.
func (o *Objects) read(name string, limit int64) (id, content string, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return "", "", o.err
	}
	id, content, err = o.request(name, limit)
	if err != nil && !errors.Is(err, files.TooLarge(limit)) {
		if o.err = o.wait(); o.err == nil {
			o.err = err
		}
		return "", "", o.err
	}
	return id, content, err
}

func (o *Objects) request(name string, limit int64) (id, content string, err error) {
	if _, err := io.WriteString(o.in, name+"\n"); err != nil {
		return "", "", err
	}
	header, err := o.out.ReadString('\n') // "ID TYPE SIZE", or "NAME missing"
	if err != nil {
		return "", "", err
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return "", "", errPartial
	}
	size, err := strconv.Atoi(fields[2])
	if err != nil {
		return "", "", err
	}
	if int64(size) > limit {
		if _, err := o.out.Discard(size + 1); err != nil {
			return "", "", err
		}
		return "", "", files.TooLarge(limit)
	}
	data := make([]byte, size+1) // a line break follows
	_, err = io.ReadFull(o.out, data)
	return fields[0], unsafe.String(unsafe.SliceData(data), size), err
}

const maxFolderSize = 1 << 30

// An entry is a name in a folder of a commit.
type entry struct {
	name, object string // a submodule has no object here
	mode         fs.FileMode
}

func (e entry) Name() string               { return e.name }
func (e entry) IsDir() bool                { return e.mode.IsDir() }
func (e entry) Type() fs.FileMode          { return e.mode }
func (e entry) Info() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

// list returns the entries of a folder by name, except those that git would refuse to check out.
func (o *Objects) list(folder entry) ([]fs.DirEntry, error) {
	if known, ok := o.folders.Load(folder.object); ok || folder.object == "" {
		entries, _ := known.([]fs.DirEntry)
		return entries, nil
	}
	_, rest, err := o.read(folder.object, maxFolderSize)
	if err != nil {
		return nil, err
	}
	var entries []fs.DirEntry
	for rest != "" {
		size := entrySize(rest, folder.object)
		if size == 0 {
			return nil, fmt.Errorf("git's tree %s is damaged", folder.object)
		}
		e := parseEntry(rest[:size])
		if rest = rest[size:]; e.name != "." && filepath.IsLocal(e.name) && filepath.Base(e.name) == e.name && !strings.EqualFold(e.name, ".git") {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	o.folders.Store(folder.object, entries)
	return entries, nil
}

// entrySize returns the length of the first entry in the rest of a tree, or 0 if it is cut short.
// An entry is "MODE NAME\0ID", with the id in binary.
func entrySize(rest, treeID string) int {
	end := strings.IndexByte(rest, 0)
	if size := end + 1 + len(treeID)/2; end >= 0 && size <= len(rest) {
		return size
	}
	return 0
}

func parseEntry(raw string) entry {
	about, id, _ := strings.Cut(raw, "\x00")
	mode, name, _ := strings.Cut(about, " ")
	e := entry{name: name, object: hex.EncodeToString([]byte(id))}
	switch strings.TrimPrefix(mode, "0") {
	case "40000":
		e.mode = fs.ModeDir
	case "120000":
		e.mode = fs.ModeSymlink
	case "160000":
		e.mode, e.object = fs.ModeDir, ""
	}
	return e
}
