package git

import (
	"cmp"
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

// subcommands are all that declog runs, with the options that each always gets. None reads the
// content of the work tree, as status and diff do, so none runs a filter.
var subcommands = map[string][]string{
	"log":       {"--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=none"},
	"diff-tree": {"--no-ext-diff", "--no-textconv", "--ignore-submodules=none"},
	"cat-file":  nil, "config": nil, "ls-files": nil, "ls-tree": nil, "merge-base": nil, "rev-list": nil, "rev-parse": nil, "symbolic-ref": nil,
}

// globalOptions come before any subcommand. The work tree is given because core.worktree may name another.
// The repository is not, because git would then skip its check of who owns it.
var globalOptions = []string{"--no-pager", "--no-optional-locks", "--no-replace-objects", "--literal-pathspecs", "--work-tree=."}

// settings override the configuration, which is untrusted. Unlike an option, one that an older git does not know is harmless.
var settings = []string{
	// These could run a program.
	"core.fsmonitor=", // before git 2.36, "false" would be the name of one
	"core.hooksPath=" + os.DevNull,
	"log.diffMerges=separate", // "remerge" runs merge drivers
	"log.showSignature=false",
	"protocol.allow=never",

	// These could change the output, or make git fail.
	"core.attributesFile=" + os.DevNull,
	"core.useReplaceRefs=false",
	"diff.orderFile=/dev/null", // git's own name for none, on any system
	"diff.relative=false",
	"diff.renameLimit=1000",
	"format.pretty=medium",
	"i18n.logOutputEncoding=UTF-8",
	"log.date=default",
	"log.decorate=false",
	"log.follow=false",
	"log.showRoot=true",
	"mailmap.blob=", // only the repository's .mailmap counts
	"mailmap.file=",
}

// variables override the environment.
var variables = []string{
	"GIT_NO_LAZY_FETCH=1",
	// An older git still tries to fetch what a partial clone lacks, and protocol.NAME.allow would let it.
	// No alias can have an underscore, so none can stand in for this protocol's helper.
	"GIT_ALLOW_PROTOCOL=no_protocol",
	"GIT_ATTR_NOSYSTEM=1",
	"GIT_FLUSH=0", // or each commit is a write of its own
	"GIT_GRAFT_FILE=",
	"GIT_TERMINAL_PROMPT=0",
	"LC_ALL=C",
}

// isInherited reports whether git gets a variable of declog's environment. Of its own it gets those that say
// where it is installed and configured, since safe.directory may be set there. A hook's GIT_DIR, for one, is dropped.
func isInherited(variable string) bool {
	variable = strings.ToUpper(variable) // as Windows has it
	return !strings.HasPrefix(variable, "GIT_") || strings.HasPrefix(variable, "GIT_CONFIG_") || strings.HasPrefix(variable, "GIT_EXEC_PATH=")
}

// command is the one place that starts git.
func (r *Repo) command(ctx context.Context, subcommand string, args ...string) *exec.Cmd {
	own, vetted := subcommands[subcommand]
	if !vetted {
		panic("git " + subcommand + " is not among the subcommands")
	}
	line := slices.Clone(globalOptions)
	for _, setting := range settings {
		line = append(line, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, "git", slices.Concat(line, []string{subcommand}, own, args)...)
	cmd.Dir, cmd.Stderr = r.root, new(strings.Builder)
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool { return !isInherited(variable) })
	// If .git is damaged, git must not take a repository further up for this one.
	cmd.Env = slices.Concat(inherited, variables, []string{"GIT_CEILING_DIRECTORIES=" + filepath.Dir(r.root)})
	cmd.WaitDelay = time.Second // a child of a git that was killed may hold its pipes open
	return cmd
}

// run returns the output of a subcommand, which is the first of args.
func (r *Repo) run(ctx context.Context, args ...string) (string, error) {
	cmd := r.command(ctx, args[0], args[1:]...)
	out, err := cmd.Output()
	return string(out), failure(ctx, args[0], cmd, err)
}

// pipe returns the output of a second subcommand, which reads that of a first.
func (r *Repo) pipe(ctx context.Context, first, second []string) (string, error) {
	source, sink := r.command(ctx, first[0], first[1:]...), r.command(ctx, second[0], second[1:]...)
	between, err := source.StdoutPipe()
	if err == nil {
		err = source.Start()
	}
	if err != nil {
		return "", failure(ctx, first[0], source, err)
	}
	sink.Stdin = between
	out, err := sink.Output()
	_ = between.Close() // or the first would wait for a reader that has failed
	return string(out), cmp.Or(failure(ctx, second[0], sink, err), failure(ctx, first[0], source, source.Wait()))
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
