package git

import (
	"slices"
	"strings"

	"declog/index"
)

// has reports whether a commit has a record.
func (b branches) has(commit string, r *index.Record) bool {
	text, err := b.run(b.ctx, "cat-file", "blob", commit+":"+r.File.Path)
	if r.Form.OwnsFile() {
		return err == nil
	}
	for line := range strings.Lines(text) {
		if strings.Contains(line, r.Title) && (r.Unprefixed || strings.Contains(line, r.Label)) {
			return true
		}
	}
	return false
}

// split returns the records that a commit has, and those that it lacks.
func (b branches) split(commit string, records []*index.Record) (had, lacked []*index.Record) {
	for _, r := range records {
		if b.has(commit, r) {
			had = append(had, r)
		} else {
			lacked = append(lacked, r)
		}
	}
	return had, lacked
}

func (b branches) Newcomer(one, other *index.Record) *index.Record {
	if !b.exists() {
		return nil
	}
	for _, commit := range append(b.mains(b.ctx), "HEAD", "HEAD^") {
		if _, lacked := b.split(commit, []*index.Record{one, other}); len(lacked) == 1 {
			return lacked[0]
		}
	}
	return nil
}

func (b branches) Meant(file, line string, rivals []*index.Record) (meant *index.Record) {
	if !b.exists() {
		return nil
	}
	out, err := b.run(b.ctx, "log", "--format=%H", "-S"+line, "--ignore-missing", "HEAD", "MERGE_HEAD", "CHERRY_PICK_HEAD", "--", file)
	if err != nil {
		return nil
	}
	if out == "" { // it is not committed, and neither may its record be
		_, lacked := b.split("HEAD", rivals)
		if merging, _ := b.commit(b.ctx, "MERGE_HEAD"); merging != "" {
			return nil
		}
		return only(lacked)
	}
	for commit := range strings.FieldsSeq(out) { // several, if the file has had the line more than once
		r := b.meantIn(commit, rivals)
		if r == nil || meant != nil && r != meant {
			return nil
		}
		meant = r
	}
	return meant
}

// meantIn returns the record that a commit's author meant: the only one that was there or, since a rebase
// puts the other there too, the one that came with the commit or with its branch.
func (b branches) meantIn(commit string, rivals []*index.Record) *index.Record {
	had, _ := b.split(commit, rivals)
	if len(had) < 2 {
		return only(had)
	}
	if _, added := b.split(commit+"^", had); added != nil {
		return only(added)
	}
	for _, main := range b.mains(b.ctx) {
		merges, _ := b.query(b.ctx, "rev-list", "--merges", "-1", commit, "^"+main, "--") // after one, the author saw both
		if _, lacked := b.split(main, had); lacked != nil && merges == "" && !slices.Equal(lacked, had) {
			return only(lacked)
		}
	}
	return nil
}

func only(records []*index.Record) *index.Record {
	if len(records) != 1 {
		return nil
	}
	return records[0]
}
