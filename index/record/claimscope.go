package record

import (
	"strings"

	"declog/index/lazy"
)

// A term is a code span, or a word that stands for one, with the text on either side.
type term struct{ lead, text, rest string }

var (
	codeSpan      = lazy.Regexp("``\\s?(.+?)\\s?``|`([^`]+)`")
	bareWord      = lazy.Regexp(`((?:[^\s,;(){}]|\{[^\s{}]*\})+)`)
	parenthetical = lazy.Regexp("\\s\\([^`()]*\\)")
	pathLike      = lazy.Regexp(`[*/]|\.[A-Za-z]\w*$`)

	listJoint   = lazy.Regexp(`(?i)^[\s,*_]*(?:(?:and|or|nor|as well as)[\s*_]*)?$`)
	scopeJoint  = lazy.Regexp(`(?i)^\PL*(?:\pL+\s+)?(?:in|under|within|inside|across)(?:\s+(?:the|all|any|every)|\s+(?:\pL+\s+){0,2}(?:matching|under|in|of))?\PL*$`)
	exceptWord  = lazy.Regexp(`(?i)\b(?:except|excluding|excluded|exempt|outside|other than|apart from|not (?:in|under|for|(?:apply|applied) to)|but not|(?:any|every)where but)\b`)
	opensWithIn = lazy.Regexp(`(?i)^\PL*(?:(?:only|anywhere|and)\s+)?(?:in|under|within|inside|across)\b`)
	opensPlace  = lazy.Regexp(`(?i)^[\s*_]*(?:only|for|on|from|at|during)\b`)
	addsTerms   = lazy.Regexp(`(?i)^[\s,*_]*(?:and|or|as well as|if|unless|when|where|while|only)\s`)
	onlyWord    = lazy.Regexp(`(?i)\bonly\b`)
	endsWithAnd = lazy.Regexp(`(?i)\pL\s+(?:and|or)\s+$`)
	endsWithIn  = lazy.Regexp(`(?i)\b(?:in|under|within|inside|across|for)\PL*$`)
	jointWord   = lazy.Regexp(`(?i)^(?:in|under|and|or|except|excluding)$`)
)

// IsPathLike reports whether a word can only be meant as a path or a glob, as "lib" and "v2.0" need not be.
func IsPathLike(word string) bool {
	return pathLike().MatchString(word) && !strings.EqualFold(word, "n/a")
}

// termsOf returns the code spans of s or, if it has none, the words that isTerm accepts, and the text after the last.
func termsOf(s string, isTerm func(word string) bool) (terms []term, tail string) {
	matches, end := codeSpan().FindAllStringSubmatchIndex(s, -1), 0
	bare := matches == nil && isTerm != nil
	if bare {
		s = strings.TrimSuffix(s, ".")
		matches = bareWord().FindAllStringSubmatchIndex(s, -1)
	}
	for _, m := range matches {
		from, to := m[2], m[3]
		if from < 0 {
			from, to = m[4], m[5]
		}
		if !bare || isTerm(s[from:to]) {
			terms, end = append(terms, term{s[end:m[0]], s[from:to], s[m[1]:]}), m[1]
		}
	}
	return terms, s[end:]
}

// readScope reads what follows a claim's patterns, or the whole of an Applies to: globs, exceptions,
// and then any remark. With plainWords set, a list such as "cmd, web" is one of folders.
func (c *Claim) readScope(s string, plainWords bool) {
	// Brackets with no code in them are an aside, unless they limit the scope.
	s = parenthetical().ReplaceAllStringFunc(s, func(found string) string {
		if mayLimit(found) {
			return found
		}
		return ""
	})
	plainWords = plainWords && isList(s)
	terms, tail := termsOf(s, func(word string) bool {
		return IsPathLike(word) && strings.Trim(word, "*") != "" || plainWords && !jointWord().MatchString(word) && !strings.EqualFold(word, "n/a")
	})
	var list *[]string
	for i, t := range terms {
		switch {
		case exceptWord().MatchString(t.lead):
			list = &c.Except
		case list != nil && listJoint().MatchString(t.lead):
		case scopeJoint().MatchString(t.lead), c.Key == AppliesToKey && (i == 0 || IsPathLike(t.text)):
			if list == nil {
				list = &c.Globs
			}
		default:
			c.readRemark(terms[i:])
			return
		}
		if i == 0 && c.Key == AppliesToKey && endsWithAnd().MatchString(t.lead) {
			c.Unclear = strings.TrimSpace(t.lead)
		}
		*list = append(*list, globOf(t.text))
	}
	if exceptWord().MatchString(tail) || opensWithIn().MatchString(tail) || addsTerms().MatchString(tail) || c.Globs == nil && opensPlace().MatchString(tail) {
		c.Unclear = strings.Trim(tail, " ,;*_")
	}
}

// mayLimit reports whether a remark may narrow a claim.
func mayLimit(remark string) bool {
	return exceptWord().MatchString(remark) || opensWithIn().MatchString(remark) || onlyWord().MatchString(remark)
}

// beforeExceptions returns the part of a scope that says what it covers.
func beforeExceptions(scope string) string { return exceptWord().Split(scope, 2)[0] }

// globOf spells a path from the root, which may be written as Go's tools take it.
func globOf(written string) string {
	if dir, ok := strings.CutSuffix(written, "/..."); ok {
		written = dir
	}
	if glob := strings.TrimPrefix(strings.TrimPrefix(written, "./"), "/"); glob != "" && glob != "." {
		return glob
	}
	return "**"
}

// isList reports whether commas or words such as "and" stand between all the other words of s.
func isList(s string) bool {
	for words := strings.Fields(s); len(words) > 1; words = words[1:] {
		if !strings.HasSuffix(words[0], ",") && !jointWord().MatchString(words[0]) && !jointWord().MatchString(words[1]) {
			return false
		}
	}
	return true
}

// readRemark passes over prose such as "; use `pgx`", unless it may be meant as scope.
func (c *Claim) readRemark(terms []term) {
	for i, t := range terms {
		isGlob := strings.Contains(t.text, "*") || strings.HasSuffix(t.text, "/")
		// Once there is a scope, a place matters only if no words come before it, as in "; `b` in `web`".
		isPlace := endsWithIn().MatchString(t.lead) && (c.Globs == nil || len(Words(terms[0].lead)) == 0 || i == 0 && len(Words(t.lead)) <= 2)
		if c.Key != AppliesToKey && (isGlob || isPlace || i == 0 && (opensWithIn().MatchString(t.lead) || c.Globs == nil && len(Words(t.lead)) == 0)) {
			c.Unclear = strings.TrimLeft(t.lead, " ,;*_)") + "`" + t.text + "`"
			return
		}
	}
}
