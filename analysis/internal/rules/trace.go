package rules

import (
	"iter"
	"slices"

	"declog/index"
)

// A part is a piece of a file's check that can run alone: one rule, or the link rules on a share of the links.
type part uint8

const (
	linkParts = 32
	ruleParts = 32 // further rules would share them
)

func linkPart(link int) part { return part(link % linkParts) }
func rulePart(rule int) part { return part(linkParts + rule%ruleParts) }

// Parts is a set of the parts of a check.
type Parts uint64

// AllParts is the whole check.
const AllParts = ^Parts(0)

func (p part) set() Parts { return 1 << p }

// A read is a key and the part that read it, in one word that sorts by key.
type read uint64

const partBits = 64 - index.DependencyBits

func readOf(key index.Dependency, by part) read { return read(key)<<partBits | read(by) }
func (r read) key() index.Dependency            { return index.Dependency(r >> partBits) }
func (r read) part() part                       { return part(r & (1<<partBits - 1)) }

// A Trace is what each part of a file's check read. A part that found nothing finds nothing
// again until one of those things changes, so it need not run, and there are no findings to keep.
type Trace struct {
	reads []read // sorted
	found Parts
}

// Readers returns the parts that read a key.
func (t Trace) Readers(key index.Dependency) (readers Parts) {
	for i, _ := slices.BinarySearch(t.reads, readOf(key, 0)); i < len(t.reads) && t.reads[i].key() == key; i++ {
		readers |= t.reads[i].part().set()
	}
	return readers
}

// KeysNotIn yields the keys that t has read and other has not.
func (t Trace) KeysNotIn(other Trace) iter.Seq[index.Dependency] {
	return func(yield func(index.Dependency) bool) {
		rest := other.reads
		for i, r := range t.reads {
			for len(rest) > 0 && rest[0].key() < r.key() {
				rest = rest[1:]
			}
			repeated, shared := i > 0 && t.reads[i-1].key() == r.key(), len(rest) > 0 && rest[0].key() == r.key()
			if !repeated && !shared && !yield(r.key()) {
				return
			}
		}
	}
}

// Recheck returns all that Check would, but for the fixes that are not safe. It runs only the parts
// that are stale, and those that found something last time. A long one gives way to an edit, and is then not done.
func Recheck(s index.Snapshot, env Env, f *index.File, last Trace, stale Parts) (findings []Finding, trace Trace, done bool) {
	t := &tracer{due: stale | last.found}
	p := &pass{Snapshot: s.Recording(t.note), Env: env, file: f, tracer: t, meter: meter{awaited: s.Awaited}}
	if findings = p.check(); p.gaveWay {
		return nil, last, false
	}
	slices.Sort(t.reads)
	return findings, Trace{reads: replaceReads(last.reads, t.due, slices.Compact(t.reads)), found: t.found}, true
}

// replaceReads returns old with the reads of some parts replaced by fresh. Both are sorted.
func replaceReads(old []read, parts Parts, fresh []read) []read {
	isKept := func(r read) bool { return parts&r.part().set() == 0 }
	size := len(fresh)
	for _, r := range old {
		if isKept(r) {
			size++
		}
	}
	merged := make([]read, 0, size)
	for _, r := range old {
		for len(fresh) > 0 && fresh[0] < r {
			merged, fresh = append(merged, fresh[0]), fresh[1:]
		}
		if isKept(r) {
			merged = append(merged, r)
		}
	}
	return append(merged, fresh...)
}

// A tracer writes the trace of a recheck. A nil one has every part run.
type tracer struct {
	Trace
	due     Parts
	current part
}

// enter starts a part, and reports whether it must run.
func (t *tracer) enter(p part) bool {
	if t == nil {
		return true
	}
	t.current = p
	return t.due&p.set() != 0
}

func (t *tracer) note(key index.Dependency) {
	if r := readOf(key, t.current); len(t.reads) == 0 || t.reads[len(t.reads)-1] != r {
		t.reads = append(t.reads, r)
	}
}

// repeat has the current part run in the next recheck.
func (t *tracer) repeat() {
	if t != nil {
		t.found |= t.current.set()
	}
}

func (t *tracer) repeatAll() {
	if t != nil {
		t.found = AllParts
	}
}
