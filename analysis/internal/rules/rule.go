// Package rules holds every rule, each in a file of its own, and the pass that runs them on a file.
package rules

import (
	"sync/atomic"
	"time"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/config"
	"declog/index/markdown"
	"declog/index/source"
)

// All is the table of rules, in the order of the manual.
var All = []*Rule{
	anchorDrift, brokenLink, siteLink, wrongTarget,
	unknownRecord, missingQBacklink, supersedeLink, supersedeCycle, rfcLink,
	duplicateID, idMismatch, missingField, invalidField, unwrittenRecord, schemaRule, indexDrift, mergeConflict, unreadableFile,
	staleOpenQ, staleProposal, overdueRFC, pastReview,
	eofNormalization, recordSort, fileOverThreshold, sunsetWithoutTicket, deadFileReference,
	decisionDrift, citesSuperseded, policyLeak,
	decisionRewritten, decisionRemoved, claimWeakened,
	unusedIgnore, openDoubt,
}

// factual are the rules whose findings hold in any log, even one that is in doubt.
var factual []*Rule

func init() { // a literal would be a cycle, since every rule reports through the pass that reads it
	factual = []*Rule{anchorDrift, brokenLink, siteLink, mergeConflict, unreadableFile, schemaRule, decisionDrift, policyLeak, unusedIgnore}
}

// A Rule is one kind of fault.
type Rule struct {
	Name     string
	Summary  string // one line
	Severity Severity
	Category Category
	// Optional rules run only when configuration gives them a severity.
	Optional bool

	scope scope
	// advises is set for a costly rule whose findings in markdown are at most infos, with no safe fix.
	advises bool
	// wholeFile is set if its findings are about the file, whichever record they lie in.
	wholeFile bool
	menus     bool // it also checks a site's menu that is not markdown
	// A rule has one of these: run judges a file, and link judges one link without regard to the others.
	run  func(*pass)
	link func(*pass, *markdown.Link)
}

// Default returns the rule's severity where configuration gives none, or "off".
func (r *Rule) Default() string {
	if r.Optional {
		return "off"
	}
	return r.Severity.String()
}

// Enabled reports whether a configuration has the rule run.
func (r *Rule) Enabled(c *config.Config) bool {
	setting := c.Rules[r.Name]
	return setting != "off" && (setting != "" || !r.Optional)
}

// SilencedBy reports whether a comment silences the rule at an offset of its file.
func (r *Rule) SilencedBy(ignore markdown.Ignore, offset int) bool {
	return ignore.Covers.Touches(offset) && names(ignore.Rules, r)
}

// scope is which files a rule looks at.
type scope uint8

const (
	inLog   scope = iota
	anyLink       // every markdown file, even before the index is whole
	anyPage       // every markdown file
	anyFile
	onBranch // none: it compares two snapshots
)

// Severity is how much a finding matters.
type Severity uint8

// The severities, gravest first, numbered as in LSP.
const (
	Error Severity = iota + 1
	Warning
	Info
	Hint
)

var severityNames = [...]string{Error: "error", Warning: "warning", Info: "info", Hint: "hint"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity returns the severity with a name.
func ParseSeverity(name string) (Severity, bool) {
	for s := Error; s <= Hint; s++ {
		if s.String() == name {
			return s, true
		}
	}
	return 0, false
}

// Category says whether a rule has safe fixes.
type Category string

// The categories of rule.
const (
	Mechanical Category = "mechanical"
	Judgment   Category = "judgment"
)

// A Finding is one fault.
type Finding struct {
	Rule *Rule
	// ID is built from record ids, paths and targets, so it survives edits elsewhere.
	ID       string
	Severity Severity
	source.Location
	Message string
	Related []Related
	Fixes   []Fix
	// Folder is set on a link into a folder that is missing, so that a report can fold its fellows.
	Folder string
	// Guess is set when it rests on prose, a remark or a habit. The pass then keeps it from failing a check or changing a file.
	Guess bool
	// Generated is set when its fixes are withheld, because a program writes that text.
	Generated bool
}

// Related is another place that a finding concerns.
type Related struct {
	source.Location
	Message string
}

// A Fix is one way to mend a finding. It is safe when the files determine it.
type Fix struct {
	Title string
	Safe  bool
	// Prompt asks for the Answer that the plan can use. A plan works without one.
	Prompt string
	// Broad marks a plan that reads many files, and so is best run only once it is chosen.
	Broad bool
	// Plan is nil where only a person can make the change.
	Plan edit.Plan
	// Batch, if not nil, can make this fix for Subject and those that share it in one go.
	Batch   *Batch
	Subject *index.Record
	// Local may be set if Plan changes only the finding's file, so that it need not be run to tell.
	Local bool
}

// A Batch is one plan for many fixes, each of which alone would parse the same file again.
type Batch struct {
	Plan func(subjects ...*index.Record) edit.Plan
}

// SafeFix returns the finding's safe fix, or nil.
func (f *Finding) SafeFix() *Fix {
	if len(f.Fixes) > 0 && f.Fixes[0].Safe {
		return &f.Fixes[0]
	}
	return nil
}

// Mendable reports whether fixing applies the finding's fix unasked. A hint is for what nobody minds.
func (f *Finding) Mendable() bool { return f.SafeFix() != nil && f.Severity != Hint }

// Env is what rules know of the world outside the files.
type Env struct {
	Today   time.Time     // midnight UTC
	Owner   func() string // the user, for records that a fix drafts
	History History       // nil without version control
	// Added, if not nil, returns the day of the commit that added a record. The first call may be slow.
	Added func(*index.Record) (day time.Time, ok bool)
	Brief bool // an info with no safe fix will not be shown, so nothing slow need be done for one
	// Advised, if not nil, is set at the first advice of a brief check. Rules that can only add more then rest.
	Advised *atomic.Bool
	Asks    bool // what declog is in doubt of is a finding too, as an editor shows it
	Code    bool // closed source files are checked for citations too
}

// User returns the user's name, or "" if it is not known.
func (e Env) User() string {
	if e.Owner == nil {
		return ""
	}
	return e.Owner()
}

// DaysSince returns the days from a day to today.
func (e Env) DaysSince(day time.Time) int { return int(e.Today.Sub(day).Hours() / 24) }

// History answers from version control.
type History interface {
	// LastMessage returns the message of the last commit that touched a path.
	LastMessage(path string) string
	// Fate reports whether a missing path once existed, and its name today if it was moved.
	Fate(path string) (existed bool, movedTo string)
}

func related(r *index.Record, message string) []Related { return []Related{{r.Location(), message}} }
