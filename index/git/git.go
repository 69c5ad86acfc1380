// Package git reads a repository's history through the git command.
package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// ErrMissing means that there is no git command.
var ErrMissing = errors.New("git is not installed, or not on the PATH")

// A repository's own configuration is untrusted, so turn off what in it could run a command or use the network.
var hardening = []string{
	"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "log.showSignature=false",
	"-c", "protocol.allow=never", "-c", "diff.external=", "--no-pager", "--no-optional-locks", "--literal-pathspecs",
}

// A Repo is a repository. It is safe for concurrent use.
type Repo struct {
	root string
}

// Open returns the repository at root, or nil if there is none.
func Open(root string) *Repo {
	if _, err := os.Lstat(filepath.Join(root, ".git")); err != nil {
		return nil
	}
	return &Repo{root: root}
}

// Run returns the output of a git command. Use only commands that run no filter: not status, and no diff of the work tree.
func (r *Repo) Run(ctx context.Context, args ...string) (string, error) {
	cmd := r.command(ctx, args...)
	out, err := cmd.Output()
	return string(out), failure(ctx, args[0], cmd, err)
}

func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(hardening, args)...)
	cmd.Dir, cmd.Stderr = r.root, new(strings.Builder)
	cmd.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0", "LC_ALL=C")
	cmd.WaitDelay = time.Second // a child of a git that was killed may hold its pipes open
	return cmd
}

// failure explains the error of a command that has ended.
func failure(ctx context.Context, name string, cmd *exec.Cmd, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return ErrMissing
	case ctx.Err() != nil:
		return fmt.Errorf("git %s: %w", name, context.Cause(ctx))
	}
	return fmt.Errorf("git %s: %s (%w)", name, strings.TrimSpace(fmt.Sprint(cmd.Stderr)), err)
}

// maxCommits bounds how far back history is searched.
const maxCommits = "5000"
