package merge_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"declog/analysis"
	"declog/analysis/edit"
	"declog/analysis/merge"
	"declog/index"
	"declog/index/git"
)

var today = time.Date(2026, time.March, 2, 0, 0, 0, 0, time.UTC)

// A repo is a real repository.
type repo struct {
	testing.TB
	root string
}

func newRepo(t testing.TB, files map[string]string) repo {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	r := repo{t, t.TempDir()}
	for file, text := range files {
		r.write(file, text)
	}
	r.git("init", "--initial-branch=main")
	r.commit()
	return r
}

func (r repo) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r repo) command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"-c", "user.name=Ann", "-c", "user.email=ann@example.com", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir, cmd.Env = r.root, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.root, "GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true"}
	return cmd
}

func (r repo) try(args ...string) (string, error) {
	out, err := r.command(args...).CombinedOutput()
	return string(out), err
}

func (r repo) git(args ...string) string {
	r.Helper()
	out, err := r.try(args...)
	if err != nil {
		r.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return out
}

func (r repo) commit() {
	r.git("add", "--all")
	r.git("commit", "--allow-empty", "--message=work")
}

func (r repo) write(file, text string) {
	r.must(os.MkdirAll(filepath.Dir(filepath.Join(r.root, file)), 0o777))
	r.must(os.WriteFile(filepath.Join(r.root, file), []byte(text), 0o666))
}

func (r repo) read(file string) string {
	text, err := os.ReadFile(filepath.Join(r.root, file))
	r.must(err)
	return string(text)
}

// open indexes the work tree. Without a repository it knows of no other branch, like a clone that has not fetched.
func (r repo) open(repository index.Repository) index.Snapshot {
	w, err := index.Open(r.Context(), index.Options{Root: r.root, Rules: analysis.RuleNames(), Repository: repository})
	r.must(err)
	w.LoadCode(r.Context())
	return w.Snapshot()
}

func (r repo) apply(s index.Snapshot, plan edit.Plan) (edit.Change, error) {
	change, err := edit.Build(s, today, "", plan)
	for _, f := range change.Files {
		if len(f.Edits) > 0 {
			r.write(f.Path, f.After())
		}
	}
	for _, f := range change.Files {
		if f.NewPath != f.Path {
			r.must(os.Rename(filepath.Join(r.root, f.Path), filepath.Join(r.root, f.NewPath)))
		}
	}
	return change, err
}

func (r repo) finish() (change edit.Change, out merge.Outcome) {
	r.Helper()
	change, err := r.apply(r.open(git.Branches(r.Context(), r.root)), merge.Finish(&out))
	r.must(err)
	return change, out
}
