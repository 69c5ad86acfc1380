// Package config reads .declog.yaml and the files of other tools that declog honours.
package config

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"declog/index/internal/files"
	"declog/index/internal/site"
	"declog/index/record"
)

// Name is the configuration file, at the root of a workspace.
const Name = ".declog.yaml"

// IsOwnFile reports whether a file is declog's: its configuration, baseline or skip ledger, or a SARIF report.
func IsOwnFile(file string) bool {
	return strings.HasPrefix(path.Base(file), ".declog") || path.Ext(file) == ".sarif"
}

// WikiSchema is the typed schema of a wiki, from the wiki's folder.
const WikiSchema = "_schemas/typed-schema.yaml"

// Guardrails says, at the root of a workspace, what belongs in the wiki.
const Guardrails = ".wiki-guardrails.yml"

// OverlayVariable names a private file whose keys win over those of Name.
const OverlayVariable = "DECLOG_OVERLAY"

// Config is a workspace's configuration. Its tags drive decoding, the JSON Schema and the manual.
type Config struct {
	Logs       []Log             `key:"logs" doc:"Folders or files that are logs, besides those that declog finds."`
	NotRecords []Path            `key:"not_records" doc:"Files or folders that hold no records, however they look."`
	Indexes    []Path            `key:"indexes" doc:"Pages whose list of records is an index, to be kept complete."`
	NotIndexes []Path            `key:"not_indexes" doc:"Pages that list only some records."`
	Sites      []Site            `key:"sites" doc:"The sites that publish the logs, in place of those that declog finds."`
	Exclude    []Glob            `key:"exclude" doc:"Globs of paths to skip. They stay valid link targets."`
	Strict     *bool             `key:"strict" doc:"Whether every log is strict. By default, those whose records have adr: or rfc: numbers are."`
	Rules      map[string]string `key:"rules" keys:"rules" values:"severities" doc:"Each rule's severity, or off."`
	Thresholds Thresholds        `key:"thresholds" doc:"When the calendar and size rules fire."`
	Words      Words             `key:"words" doc:"Spellings to read besides the built-in ones."`
	Tickets    Tickets           `key:"tickets" doc:"What counts as a ticket for sunset-without-ticket."`
	Extensions []string          `key:"extensions" doc:"The endings that make a word in prose a path, for dead-file-reference."`
	Leaks      Leaks             `key:"leaks" doc:"A project's own terms for the leak audit and policy-leak."`

	// Problems are the mistakes in the files. A key with a mistake keeps its default.
	Problems []Problem
	// Tracked holds the decision_ref of each entry in the tracker's export.
	Tracked []string

	root     files.Disk
	source   files.Source
	defaults *Settings
	folders  map[string]*Settings
}

// A Site is a site that is named outright.
type Site struct {
	Kind   string `key:"kind" values:"sites" doc:"Its generator; other for one that declog does not know, or none for no site."`
	Folder Path   `key:"folder" doc:"The folder of its pages. By default the generator's configuration says."`
	Base   string `key:"base" doc:"The path that it is served under, such as /handbook/."`
}

// Thresholds say when the calendar and size rules fire.
type Thresholds struct {
	FileLines         int `key:"file_lines" doc:"The lines that a file of several records may have. Default 350."`
	StaleQuestionDays int `key:"stale_question_days" doc:"The days that a question may stay open. Default 60."`
	StaleProposalDays int `key:"stale_proposal_days" doc:"The days that an ADR may stay proposed. Default 30."`
	ReviewDays        int `key:"review_days" doc:"How far ahead a review sets review_by. Default 90."`
}

// Words extend the built-in spellings.
type Words struct {
	Fields    map[record.Key][]string          `key:"fields" keys:"fields" doc:"More names for each field."`
	Statuses  map[record.Meaning][]string      `key:"statuses" keys:"statuses" doc:"More words for each status."`
	Relations map[record.RelationType][]string `key:"relations" keys:"relations" doc:"More phrases for each relation."`
}

// Tickets say what counts as a ticket.
type Tickets struct {
	Pattern Pattern `key:"pattern" doc:"An RE2 pattern for a ticket's name."`
	Export  Path    `key:"export" doc:"A JSON export of the tracker, whose entries name records in decision_ref."`
}

// Leaks are a project's own terms for business content.
type Leaks struct {
	Terms map[string][]string `key:"terms" keys:"signals" doc:"The terms of a signal, in place of the built-in ones. An empty list turns it off."`
	Allow []string            `key:"allow" doc:"Terms that are never a signal in this project."`
}

// A Path is a path inside the root, cleaned and with slashes.
type Path string

// A Match is a pattern that record.ParseMatch takes.
type Match string

// A FileName is the pattern of one, such as "{date}-{slug}.md".
type FileName string

// A Glob matches paths from the root.
type Glob string

// A Pattern is a regular expression that compiles.
type Pattern string

// Match reports whether the glob matches a path or a folder above it. A folder's own path may end in a slash.
// As in .gitignore, rfc-*/** matches the folder rfc-1/ and not the file rfc-1.md.
func (g Glob) Match(file string) bool {
	file, isDir := strings.CutSuffix(file, "/")
	isDir = isDir || strings.TrimSuffix(string(g), "/**") == file // the glob says so
	for ; file != "." && file != "/"; file, isDir = path.Dir(file), true {
		if doublestar.MatchUnvalidated(string(g), file) && (isDir || doublestar.MatchUnvalidated(g.forFiles(), file)) {
			return true
		}
	}
	return false
}

// forFiles returns the glob with each final /** made to need a name after the slash, also within braces.
func (g Glob) forFiles() string {
	glob := string(g)
	for _, end := range []string{",", "}"} {
		glob = strings.ReplaceAll(glob, "/**"+end, "/**/*"+end)
	}
	if strings.HasSuffix(glob, "/**") {
		glob += "/*"
	}
	return glob
}

// A Problem is a mistake in a configuration file.
type Problem struct {
	Path    string // from the root; for the overlay, as its variable gives it
	Line    int    // from 1
	Message string
}

func (p Problem) String() string { return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, p.Message) }

// Settings are what applies to the files of one folder.
type Settings struct {
	Thresholds
	Vocabulary     *record.Vocabulary
	BacklinkPhrase string // such as "Resolved →"; empty to copy the log
	House          string // the .clean-house.yaml that applies, if any
}

// LoadFrom reads the configuration of the workspace at root. rules are the valid rule names.
func LoadFrom(from files.Source, root string, rules []string) *Config {
	c := &Config{
		Thresholds: Thresholds{FileLines: 350, StaleQuestionDays: 60, StaleProposalDays: 30, ReviewDays: 90},
		root:       files.Disk(root), source: from, folders: map[string]*Settings{},
	}
	c.decodeFile(Name, c, rules)
	if overlay := os.Getenv(OverlayVariable); overlay != "" && !c.decodeFile(overlay, c, rules) {
		c.Problems = append(c.Problems, Problem{overlay, 1, OverlayVariable + " names this file, which does not exist"})
	}
	for _, log := range c.Logs {
		mustExist := func(what string, file Path) {
			if _, err := from.Stat(string(file), files.Follow); err != nil {
				c.Problems = append(c.Problems, Problem{Name, c.lineOf(string(file)), fmt.Sprintf("the %s %q does not exist", what, file)})
			}
		}
		if mustExist("log", log.Path); log.Template != "" {
			mustExist("template", log.Template)
		}
	}
	c.Logs = slices.DeleteFunc(c.Logs, func(log Log) bool { return log.Path == "" })
	c.loadTracker()
	c.defaults = &Settings{Thresholds: c.Thresholds, Vocabulary: record.NewVocabulary(c.dialect(nil))}
	for i := range c.Logs {
		c.prepare(&c.Logs[i])
	}
	return c
}

// lineOf returns the first line of the configuration file that has text.
func (c *Config) lineOf(text string) int {
	written, _ := c.source.Read(Name, maxSize)
	before, _, found := strings.Cut(written, text)
	if !found {
		return 1
	}
	return strings.Count(before, "\n") + 1
}

// dialect returns how the files of a log are read, or with nil those of any other place.
func (c *Config) dialect(log *Log) record.Dialect {
	d := record.Dialect{PinAt: c.pinAt}
	if w := c.Words; w.Fields != nil || w.Statuses != nil || w.Relations != nil {
		d.Words = append(d.Words, record.Spellings(w))
	}
	if log != nil && log.hasWords() {
		d.Words = append(d.Words, record.Spellings{Fields: log.Fields, Statuses: log.Statuses})
	}
	for _, extension := range c.Extensions {
		d.Extensions = append(d.Extensions, strings.TrimLeft(extension, "*."))
	}
	if c.Tickets.Pattern != "" {
		d.Ticket = regexp.MustCompile(string(c.Tickets.Pattern))
	}
	return d
}

// For returns the settings of a file.
func (c *Config) For(file string) *Settings {
	for place := file; len(c.folders) > 0; place = path.Dir(place) {
		if s, ok := c.folders[place]; ok {
			return s
		}
		if place == "." || place == "/" {
			break
		}
	}
	return c.defaults
}

// Excludes reports whether configuration leaves a path out. A folder's path ends in a slash.
func (c *Config) Excludes(file string) bool {
	return matchesAny(c.Exclude, file)
}

// Reads reports whether a change to a file changes the configuration.
func (c *Config) Reads(file string) bool {
	return file == Name || file == Guardrails || strings.HasSuffix("/"+file, "/"+WikiSchema) || file == string(c.Tickets.Export) || slices.Contains(ForeignNames, path.Base(file)) ||
		c.root.Abs(file) == c.root.Abs(cmp.Or(os.Getenv(OverlayVariable), Name)) ||
		slices.ContainsFunc(c.Logs, func(log Log) bool { return string(log.Schema) == file })
}

// RuleName returns the name that a spelling such as RULE-ANCHOR-DRIFT stands for.
func RuleName(written string) string { return strings.TrimPrefix(strings.ToLower(written), "rule-") }

// Signals are the kinds of business content that the leak audit looks for.
var Signals = []string{"pricing", "customer-policy", "persona", "compliance", "product-scope", "commercial-reason", "product-question"}

// choices returns the words that a keys or values tag allows.
func choices(tag string, rules []string) []string {
	return map[string][]string{
		"rules":      rules,
		"sites":      site.Kinds(),
		"signals":    Signals,
		"kinds":      words(record.Kinds),
		"forms":      record.FormNames,
		"severities": {"error", "warning", "info", "hint", "off"},
		"statuses":   words(record.Meanings),
		"fields":     words(record.Keys),
		"relations":  words(record.RelationTypes),
	}[tag]
}

func words[S ~string](list []S) (out []string) {
	for _, word := range list {
		out = append(out, string(word))
	}
	return out
}
