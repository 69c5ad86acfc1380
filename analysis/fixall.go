package analysis

import (
	"maps"
	"math"
	"slices"

	"declog/analysis/edit"
	"declog/analysis/internal/rules"
	"declog/index"
	"declog/index/source"
)

// An Outcome is what applying the safe fixes does.
type Outcome struct {
	edit.Change
	Fixed map[*Rule]int
	// Left are the chosen findings that remain, with spans into the new texts.
	Left []Finding
	// Errors are from fixes that could not be made.
	Errors []error
}

// Count returns how many findings were fixed.
func (out *Outcome) Count() (n int) {
	for _, fixed := range out.Fixed {
		n += fixed
	}
	return n
}

func (out *Outcome) note(notes ...string) {
	for _, note := range notes {
		if !slices.Contains(out.Notes, note) {
			out.Notes = append(out.Notes, note)
		}
	}
}

// maxStalls is how many rounds may pass without fewer findings. It ends a run in which each fix brings
// a finding with a new id, which attempts cannot notice.
const maxStalls = 100

// OfRules chooses the findings of some rules to fix. With none named, it chooses all but the hints.
func OfRules(rules ...*Rule) func(Finding) bool {
	return func(f Finding) bool { return slices.Contains(rules, f.Rule) || len(rules) == 0 && f.Severity != Hint }
}

// FixAll works out the safe fixes of the chosen findings in the chosen files, round after round
// until none is left, since one fix can uncover or block another. The workspace stays as it was.
func FixAll(w *index.Workspace, env Env, inFile func(path string) bool, chosen func(Finding) bool) Outcome {
	return FixFiles(w, env, selected(w, inFile), chosen)
}

// FixFiles is FixAll for a few known files, at a cost that does not grow with the workspace.
func FixFiles(w *index.Workspace, env Env, paths []string, chosen func(Finding) bool) Outcome {
	return fixFiles(w, env, paths, anyFile, func(_ index.Snapshot, f Finding) bool { return chosen(f) })
}

// FixWithin is FixAll for the fixes that change only the chosen files. The others are left.
func FixWithin(w *index.Workspace, env Env, inFile func(path string) bool, chosen func(Finding) bool) Outcome {
	return fixFiles(w, env, selected(w, inFile), inFile, func(_ index.Snapshot, f Finding) bool { return chosen(f) })
}

func selected(w *index.Workspace, inFile func(path string) bool) (paths []string) {
	w.View(func(s index.Snapshot) {
		for _, f := range s.Select(inFile) {
			paths = append(paths, f.Path)
		}
	})
	return paths
}

func anyFile(string) bool { return true }

// FixInPlace applies the safe fixes of a file that change no other file and move no record, as suits a save.
func FixInPlace(w *index.Workspace, env Env, path string) Outcome {
	return fixFiles(w, env, []string{path}, anyFile, func(s index.Snapshot, f Finding) bool { return FixesInPlace(s, env, f) })
}

// FixesInPlace reports whether FixInPlace would apply a finding's fix.
func FixesInPlace(s index.Snapshot, env Env, f Finding) bool {
	fix := f.SafeFix()
	if fix == nil || f.Rule.Name == "record-sort" {
		return false
	}
	if fix.Local {
		return true
	}
	change, _ := edit.Build(s, env.Today, "", fix.Plan) // a plan that fails changes no file
	return len(change.Files) == 1 && change.Files[0].Path == f.Path && change.Files[0].NewPath == f.Path
}

// fixFiles starts again whenever a fix proves futile, so that nothing of that fix is kept.
func fixFiles(w *index.Workspace, env Env, paths []string, writable func(path string) bool, chosen func(index.Snapshot, Finding) bool) Outcome {
	futile := map[fixKey]bool{}
	for {
		if out, ok := tryFixes(w, env, paths, writable, chosen, futile); ok {
			return out
		}
	}
}

// tryFixes fails if it has to add to futile.
func tryFixes(w *index.Workspace, env Env, paths []string, writable func(path string) bool, chosen func(index.Snapshot, Finding) bool, futile map[fixKey]bool) (out Outcome, ok bool) {
	out, ok = Outcome{Fixed: map[*Rule]int{}}, true
	w.Try(func(s index.Snapshot, put func(map[string]string)) {
		before, after, tried := map[string]string{}, map[string]string{}, attempts{}
		for stalls, fewest := 0, math.MaxInt; ; {
			var files []*index.File
			for _, path := range paths {
				if f := s.File(path); f != nil {
					files = append(files, f)
				}
			}
			out.Left = slices.DeleteFunc(Check(s, env, files...), func(f Finding) bool { return !chosen(s, f) })
			if ok = tried.review(out.Left, futile); !ok {
				return
			}
			if len(out.Left) < fewest {
				fewest = len(out.Left)
			} else if stalls++; stalls > maxStalls {
				break
			}
			merged := out.round(s, env, writable, tried)
			if len(merged) == 0 {
				break
			}
			texts := map[string]string{}
			for path, f := range merged {
				if _, seen := before[path]; !seen {
					before[path] = f.Before
				}
				texts[path] = f.After()
			}
			maps.Copy(after, texts)
			put(texts)
		}
		for _, f := range out.Left {
			if f.Generated {
				out.note(edit.Regenerate(f.Path))
			}
		}
		for _, path := range slices.Sorted(maps.Keys(after)) {
			if before[path] != after[path] {
				out.Files = append(out.Files, edit.Between(path, before[path], after[path]))
			}
		}
	})
	return out, ok
}

// round merges the safe fixes that do not touch one another. The rest wait for the next.
func (out *Outcome) round(s index.Snapshot, env Env, writable func(path string) bool, tried attempts) map[string]*edit.File {
	type identity struct {
		source.Location
		title string
		batch *rules.Batch
	}
	subjects := map[*rules.Batch][]*index.Record{}
	for _, finding := range out.Left {
		if fix := finding.SafeFix(); fix != nil && fix.Batch != nil && !slices.Contains(subjects[fix.Batch], fix.Subject) {
			subjects[fix.Batch] = append(subjects[fix.Batch], fix.Subject)
		}
	}
	merged, planned := map[string]*edit.File{}, map[identity]bool{}
	out.Errors = nil
	for _, finding := range out.Left {
		fix := finding.SafeFix()
		if fix == nil {
			continue
		}
		// The missing rows of one index share one fix.
		shared, plan := identity{Location: finding.Location, title: fix.Title}, fix.Plan
		if fix.Batch != nil {
			shared, plan = identity{batch: fix.Batch}, fix.Batch.Plan(subjects[fix.Batch]...)
		}
		if made, seen := planned[shared]; seen {
			if made {
				out.Fixed[finding.Rule]++
			}
			continue
		}
		change, err := edit.Build(s, env.Today, "", plan)
		if err != nil {
			out.Errors = append(out.Errors, err)
		}
		if len(change.Files) == 0 {
			out.note(change.Notes...)
		}
		made := len(change.Files) > 0 && !slices.ContainsFunc(change.Files, func(f edit.File) bool { return !writable(f.Path) || collides(merged[f.Path], f) })
		if planned[shared] = made; !made {
			continue
		}
		out.Fixed[finding.Rule]++
		tried.note(finding)
		for _, f := range change.Files {
			if merged[f.Path] == nil {
				merged[f.Path] = &f
			} else {
				merged[f.Path].Edits = append(merged[f.Path].Edits, f.Edits...)
			}
		}
	}
	return merged
}

func collides(made *edit.File, next edit.File) bool {
	return made != nil && slices.ContainsFunc(next.Edits, func(e source.Edit) bool {
		return slices.ContainsFunc(made.Edits, func(other source.Edit) bool { return other.Span.Meets(e.Span) })
	})
}

// A fixKey names a finding's safe fix from one round of fixing to the next. Like findings share one.
type fixKey struct {
	rule            *Rule
	path, id, title string
}

func keyOfFix(f Finding) fixKey { return fixKey{f.Rule, f.Path, f.ID, f.SafeFix().Title} }

// attempts notice a fix that does not clear its finding, as when declog cannot read what it writes.
type attempts map[fixKey]*attempt

type attempt struct {
	made     bool // in the last round
	fewest   int  // findings that have had this fix
	failures int
}

// maxFailures allows for a finding that another fix brings back.
const maxFailures = 3

func (tried attempts) note(f Finding) {
	if key := keyOfFix(f); tried[key] == nil {
		tried[key] = &attempt{made: true, fewest: math.MaxInt}
	} else {
		tried[key].made = true
	}
}

// review takes the futile fixes from the findings that a round has left. It fails if it finds another, which it adds.
func (tried attempts) review(left []Finding, futile map[fixKey]bool) bool {
	counts, known := map[fixKey]int{}, len(futile)
	for i, f := range left {
		if f.SafeFix() == nil {
			continue
		}
		if counts[keyOfFix(f)]++; futile[keyOfFix(f)] {
			left[i].Fixes = slices.DeleteFunc(slices.Clone(f.Fixes), func(fix Fix) bool { return fix.Safe })
		}
	}
	for key, n := range counts {
		if a := tried[key]; a != nil && a.made {
			if n >= a.fewest {
				a.failures++
			}
			if a.made, a.fewest = false, min(a.fewest, n); a.failures >= maxFailures {
				futile[key] = true
			}
		}
	}
	return len(futile) == known
}
