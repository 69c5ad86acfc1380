package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// The modes that git gives what is not a plain file.
const (
	executableMode = "100755"
	linkMode       = "120000"
	submoduleMode  = "160000"
)

// ChangedEntries returns what differs between a commit and the work tree in other than a file's text:
// a submodule that is bumped, a link that is retargeted, a file that is made executable or no longer is.
func (r *Repo) ChangedEntries(ctx context.Context, commit string) (changed []string, err error) {
	tree, err := r.run(ctx, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return nil, err
	}
	staged, err := r.run(ctx, "ls-files", "-z", "--stage")
	if err != nil {
		return nil, err
	}
	type entry struct{ mode, id string }
	before := map[string]entry{}
	for line := range strings.FieldsFuncSeq(tree, isNUL) { // "MODE TYPE ID\tPATH"
		about, file, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about)
		before[file] = entry{fields[0], fields[2]}
	}
	fileMode, _ := r.query(ctx, "config", "--type=bool", "core.fileMode")
	for line := range strings.FieldsFuncSeq(staged, isNUL) { // "MODE ID STAGE\tPATH"
		about, file, _ := strings.Cut(line, "\t")
		fields, old, onDisk := strings.Fields(about), before[file], filepath.Join(r.root, file)
		// The disk has the last word where it can tell, and otherwise git's index.
		differs := fields[0] != old.mode || fields[1] != old.id
		switch old.mode {
		case "":
			continue
		case submoduleMode:
			if head, _ := Open(onDisk).Head(ctx); head != "" {
				differs = head != old.id
			}
		case linkMode:
			if target, err := os.Readlink(onDisk); err == nil {
				differs = !isBlob(filepath.ToSlash(target), old.id)
			}
		default:
			differs = fields[0] != old.mode
			if info, err := os.Lstat(onDisk); err == nil && fileMode != "false" {
				differs = (info.Mode()&0o100 != 0) != (old.mode == executableMode)
			}
		}
		if differs {
			changed = append(changed, file)
		}
	}
	return changed, nil
}
