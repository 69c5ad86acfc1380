package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"declog/analysis"
	"declog/analysis/history"
	"declog/cmd/internal/project"
	"declog/index/source"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

var sarifLevels = map[analysis.Severity]string{analysis.Error: "error", analysis.Warning: "warning", analysis.Info: "note", analysis.Hint: "note"}

// An object is a JSON object. SARIF nests too many that are used once to declare each.
type object = map[string]any

// MaxSARIF is how many results GitHub takes in one run.
const MaxSARIF = 25_000

// gravest returns at most a number of findings, and how many more there are. Their order stays, unless some are cut.
func gravest(findings []Finding, most int) (kept []Finding, cut int) {
	if len(findings) <= most {
		return findings, 0
	}
	return slices.SortedStableFunc(slices.Values(findings), bySeverity)[:most], len(findings) - most
}

func bySeverity(a, b Finding) int { return cmp.Compare(a.Source.Severity, b.Source.Severity) }

// SARIF writes a check of a project as a SARIF 2.1.0 log, and returns how many results did not fit. toolVersion is declog's.
func (c Check) SARIF(w io.Writer, p *project.Project, toolVersion string) (cut int, err error) {
	findings, cut := gravest(c.Findings, MaxSARIF)
	run := sarifRun{project: p, rules: analysis.Rules(), mappers: map[string]*source.Mapper{}, occurrences: map[string]int{}}
	var rules []object
	for _, rule := range run.rules {
		rules = append(rules, sarifRule(rule))
	}
	var frame strings.Builder
	if err := JSON(&frame, object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{
		"tool": object{"driver": object{"name": "declog", "version": toolVersion, "rules": rules}},
		// Viewers that ignore columnKind count UTF-16 units.
		"columnKind": "utf16CodeUnits", "newlineSequences": []string{"\r\n", "\n", "\r"},
		"results": []object{},
	}}}); err != nil {
		return cut, err
	}
	// Results are written one at a time, since each holds the edits of all its fixes.
	const opening, indent = `"results": [`, "\n      "
	head, tail, _ := strings.Cut(frame.String(), opening)
	out, before, closing := bufio.NewWriter(w), "", ""
	fmt.Fprint(out, head, opening)
	for _, f := range findings {
		var result strings.Builder
		if err := JSON(&result, run.result(f.Source)); err != nil {
			return cut, err
		}
		fmt.Fprint(out, before, strings.ReplaceAll("\n"+strings.TrimSpace(result.String()), "\n", indent+"  "))
		before, closing = ",", indent
	}
	fmt.Fprint(out, closing, tail)
	return cut, out.Flush()
}

func sarifRule(rule *analysis.Rule) object {
	help := strings.TrimSpace(rule.Summary + "\n\n" + rule.Doc())
	return object{
		"id":                   rule.Name,
		"shortDescription":     sarifText(rule.Summary),
		"fullDescription":      sarifText(rule.Summary),
		"help":                 object{"text": sarifBraces.Replace(help), "markdown": sarifBraces.Replace(help)},
		"defaultConfiguration": object{"level": sarifLevels[rule.Severity], "enabled": !rule.Optional},
		"properties":           object{"tags": []analysis.Category{rule.Category}},
	}
}

type sarifRun struct {
	project     *project.Project
	rules       []*analysis.Rule
	mappers     map[string]*source.Mapper
	occurrences map[string]int // by fingerprint
}

func (r sarifRun) result(f analysis.Finding) object {
	fingerprint := history.NewEntry(r.project.Snapshot(), f).Fingerprint()
	r.occurrences[fingerprint]++
	result := object{
		"ruleId": f.Rule.Name, "ruleIndex": slices.Index(r.rules, f.Rule), "level": sarifLevels[f.Severity],
		"message":             sarifText(f.Message),
		"locations":           []object{{"physicalLocation": r.location(f.Location)}},
		"partialFingerprints": object{"declogId/v1": fmt.Sprintf("%s:%d", fingerprint, r.occurrences[fingerprint])},
		"properties":          object{"id": f.ID},
	}
	var related []object
	for i, other := range f.Related {
		related = append(related, object{"id": i + 1, "physicalLocation": r.location(other.Location), "message": sarifText(other.Message)})
	}
	if related != nil {
		result["relatedLocations"] = related
	}
	var fixes []object
	for i, fix := range f.Fixes {
		repeated := slices.ContainsFunc(f.Fixes[:i], func(earlier analysis.Fix) bool { return earlier.Title == fix.Title })
		if changes := r.changes(fix); changes != nil && !repeated {
			fixes = append(fixes, object{"description": sarifText(fix.Title), "artifactChanges": changes, "properties": object{"safe": fix.Safe}})
		}
	}
	if fixes != nil {
		result["fixes"] = fixes
	}
	return result
}

// changes returns the edits of a fix, or nil if SARIF cannot state all of it: it neither creates nor renames a file.
func (r sarifRun) changes(fix analysis.Fix) (changes []object) {
	if fix.Plan == nil || fix.Broad && !fix.Safe {
		return nil
	}
	change, err := r.project.Build(fix.Plan, "")
	if err != nil {
		return nil
	}
	for _, file := range change.Files {
		if file.Created || file.NewPath != file.Path {
			return nil
		}
		var replacements []object
		for _, e := range file.Edits {
			replacements = append(replacements, object{"deletedRegion": r.region(file.Path, e.Span), "insertedContent": object{"text": e.New}})
		}
		changes = append(changes, object{"artifactLocation": sarifArtifact(file.Path), "replacements": replacements})
	}
	return changes
}

func (r sarifRun) location(at source.Location) object {
	return object{"artifactLocation": sarifArtifact(at.Path), "region": r.region(at.Path, at.Span)}
}

func (r sarifRun) region(file string, span source.Span) sarifRegion {
	if r.mappers[file] == nil {
		text, _ := r.project.Snapshot().Text(file) // one that cannot be read has a single empty line
		r.mappers[file] = source.NewFileMapper(text, source.UTF16)
	}
	start, end := r.mappers[file].Position(span.Start), r.mappers[file].Position(span.End)
	return sarifRegion{end.Column + 1, end.Line + 1, start.Column + 1, start.Line + 1}
}

type sarifRegion struct {
	EndColumn   int `json:"endColumn"`
	EndLine     int `json:"endLine"`
	StartColumn int `json:"startColumn"`
	StartLine   int `json:"startLine"`
}

func sarifArtifact(file string) object {
	return object{"uri": (&url.URL{Path: file}).String(), "uriBaseId": "%SRCROOT%"}
}

var (
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// sarifText returns a message in which nothing reads as a placeholder or a link.
func sarifText(text string) object {
	if strings.Contains(text, "](") {
		text = sarifBrackets.Replace(text)
	}
	return object{"text": sarifBraces.Replace(text)}
}
