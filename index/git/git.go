// Package git reads a repository's history through the git command.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// ErrMissing means that there is no git command.
var ErrMissing = errors.New("git is not installed, or not on the PATH")

// A repository's own configuration is untrusted, so turn off what in it could run a command or use the network.
var hardening = []string{
	"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "log.showSignature=false",
	"-c", "protocol.allow=never", "-c", "diff.external=", "--no-pager", "--no-optional-locks", "--literal-pathspecs",
}

// A Repo is a repository. It asks git only when it must, and is safe for concurrent use.
type Repo struct {
	root     string
	messages sync.Map
	fates    func() map[string]string
}

// Open returns the repository at root, or nil if there is none.
func Open(root string) *Repo {
	if _, err := os.Lstat(filepath.Join(root, ".git")); err != nil {
		return nil
	}
	r := &Repo{root: root}
	r.fates = sync.OnceValue(r.readFates)
	return r
}

// Run returns the output of a git command. Use only commands that run no filter: not status, and no diff of the work tree.
func (r *Repo) Run(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append(hardening[:len(hardening):len(hardening)], args...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = r.root, &stderr
	cmd.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", ErrMissing
	}
	if err != nil {
		return string(out), fmt.Errorf("git %s: %s (%w)", args[0], strings.TrimSpace(stderr.String()), err)
	}
	return string(out), nil
}

const (
	patience   = 10 * time.Second
	maxCommits = "5000"
)

// ask is Run for answers that only add detail, so that none is an answer too.
func (r *Repo) ask(args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	out, _ := r.Run(ctx, args...)
	return out
}

// LastMessage returns the message of the last commit that touched a path.
func (r *Repo) LastMessage(file string) string {
	message, ok := r.messages.Load(file)
	if !ok {
		message, _ = r.messages.LoadOrStore(file, r.ask("log", "-1", "--format=%B", "--", file))
	}
	return message.(string)
}

// Fate reports whether a missing path once existed, and its name today if it was moved.
func (r *Repo) Fate(file string) (existed bool, movedTo string) {
	fates := r.fates()
	to, existed := fates[file]
	for range len(fates) {
		if _, err := os.Lstat(filepath.Join(r.root, filepath.FromSlash(to))); to == "" || err == nil {
			return existed, to
		}
		to = fates[to]
	}
	return existed, ""
}

// readFates maps each deleted or renamed path to the name it last took, or "".
func (r *Repo) readFates() map[string]string {
	fates := map[string]string{}
	out := r.ask("log", "--max-count="+maxCommits, "--diff-filter=DR", "--find-renames", "--name-status", "--no-ext-diff", "--no-textconv", "--format=", "-z")
	for fields := strings.Split(out, "\x00"); len(fields) > 2; {
		from, to, used := fields[1], "", 2
		if strings.HasPrefix(strings.TrimSpace(fields[0]), "R") {
			to, used = fields[2], 3
		}
		if _, later := fates[from]; !later {
			fates[from] = to
		}
		fields = fields[used:]
	}
	return fates
}

// User returns the name that git, or else the system, knows the user by. r may be nil.
func (r *Repo) User() string {
	if r == nil {
		r = &Repo{}
	}
	if name := strings.TrimSpace(r.ask("config", "user.name")); name != "" {
		return name
	}
	if account, err := user.Current(); err == nil {
		return account.Username
	}
	return ""
}
