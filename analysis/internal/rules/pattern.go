package rules

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"

	"declog/index/record"
	"declog/index/source"
)

// A pattern is what a claim forbids or requires.
type pattern struct {
	*regexp.Regexp
	// Every match holds this text, in some letter case. Looking for it is far cheaper than matching.
	needle string
}

// patterns caches what compile made, since every covered file asks for it.
var patterns struct {
	sync.Mutex
	compiled map[string]*pattern
}

func compile(written string) (*pattern, error) {
	patterns.Lock()
	defer patterns.Unlock()
	if known := patterns.compiled[written]; known != nil {
		return known, nil
	}
	parsed, err := syntax.Parse(written, syntax.Perl)
	if err != nil {
		return nil, err
	}
	if patterns.compiled == nil || len(patterns.compiled) > 10_000 { // each keystroke in a pattern makes another
		patterns.compiled = map[string]*pattern{}
	}
	patterns.compiled[written] = &pattern{regexp.MustCompile("(?m)" + written), fold(needleOf(parsed))}
	return patterns.compiled[written], nil
}

// needleOf returns the longest literal that is in every match, or "".
func needleOf(re *syntax.Regexp) (longest string) {
	switch re.Op {
	case syntax.OpLiteral:
		if literal := string(re.Rune); !strings.Contains(literal, "\n") { // the file may have CRLF
			return literal
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range re.Sub {
			if needle := needleOf(part); len(needle) > len(longest) {
				longest = needle
			}
		}
	}
	return longest
}

func fold(text string) string { return strings.ToLower(strings.ToUpper(text)) }

// Breaches returns where a text breaks a claim: each line with what it forbids, or the first line if it lacks what it requires.
func Breaches(claim record.Claim, text string) []source.Span {
	return breaches(claim, text, fold(text))
}

func breaches(claim record.Claim, text, folded string) (spans []source.Span) {
	pattern, err := compile(claim.Pattern)
	if err != nil {
		return nil
	}
	switch possible := strings.Contains(folded, pattern.needle); {
	case claim.Key == record.RequiresKey:
		if !possible || !pattern.MatchString(strings.ReplaceAll(strings.TrimPrefix(text, source.BOM), "\r\n", "\n")) {
			spans = append(spans, source.Line(text, 0))
		}
	case possible:
		for at := 0; at < len(text) && len(spans) <= maxFindings; at = source.NextLine(text, at) {
			line := source.Line(text, at)
			if m := pattern.FindStringIndex(line.In(text)); m != nil {
				spans = append(spans, source.Range(m[0], m[1]).Shift(line.Start))
			}
		}
	}
	return spans
}
