package github

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"declog/index/lazy"
)

// patience bounds one call to gh. Listing takes a request for each hundred issues.
const patience = 10 * time.Minute

// A Tracker is the issues of the repository that gh finds from a folder.
type Tracker struct {
	Dir string
	// Lacking are the labels that the repository turned out not to have.
	Lacking []string

	next time.Time // before which no issue is created
}

// pace is the pause that GitHub asks for between two requests that create something.
const pace = time.Second

// ErrRateLimit means that GitHub takes no more issues for now. Trying again at once can get an account blocked.
var ErrRateLimit = errors.New("GitHub's rate limit is reached; run this again later to file the rest")

// An Issue is one that is already filed.
type Issue struct {
	Number             int
	Title, Body, State string
}

// Issues returns every issue, open or closed.
func (t *Tracker) Issues(ctx context.Context) (issues []Issue, err error) {
	// gh fetches page after page until it reaches the limit.
	out, err := t.run(ctx, "", "issue", "list", "--state", "all", "--limit", strconv.Itoa(math.MaxInt32), "--json", "number,title,body,state")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(out), &issues); err != nil {
		return nil, fmt.Errorf("gh issue list gave no list of issues: %w", err)
	}
	return issues, nil
}

var (
	unknownLabel = lazy.Regexp(`could not add label: '(.*)' not found`)
	rateLimited  = lazy.Regexp(`(?i)rate limit|submitted too quickly|abuse detection|HTTP 429`)
	issueURL     = lazy.Regexp(`(?m)/issues/(\d+)\s*$`)
)

// File creates a draft's issue, and settles the draft either way. It leaves off a label that
// the repository lacks, since gh would refuse the whole issue for it.
func (t *Tracker) File(ctx context.Context, d *Draft) error {
	labels := slices.DeleteFunc(slices.Clone(d.Labels), func(label string) bool { return slices.Contains(t.Lacking, label) })
	args := []string{"issue", "create", "--title", d.Title, "--body-file", "-"}
	for _, label := range labels {
		if strings.ContainsAny(label, `,"`) { // gh reads the value as CSV
			label = `"` + strings.ReplaceAll(label, `"`, `""`) + `"`
		}
		args = append(args, "--label", label)
	}
	time.Sleep(time.Until(t.next))
	out, err := t.run(ctx, d.Body, args...)
	t.next = time.Now().Add(pace)
	if err != nil {
		if m := unknownLabel().FindStringSubmatch(err.Error()); m != nil && slices.Contains(labels, m[1]) {
			t.Lacking = append(t.Lacking, m[1])
			return t.File(ctx, d)
		}
		if d.Skip(err.Error()); rateLimited().MatchString(err.Error()) {
			return ErrRateLimit
		}
		return err
	}
	d.Outcome, d.Why = Created, literal(out)
	if m := issueURL().FindStringSubmatch(out); m != nil {
		d.Why = "filed as #" + m[1]
	}
	return nil
}

func (t *Tracker) run(ctx context.Context, input string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "gh", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = t.Dir, strings.NewReader(input), &stderr
	cmd.Env = append(os.Environ(), "GH_PROMPT_DISABLED=1", "GH_NO_UPDATE_NOTIFIER=1", "GH_FORCE_TTY=", "CLICOLOR_FORCE=0")
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("gh, the GitHub command line, is not installed, or not on the PATH")
	case err != nil:
		return "", fmt.Errorf("gh %s %s failed: %s", args[0], args[1], cmp.Or(oneLine(stderr.String()), err.Error()))
	}
	return string(out), nil
}
