package upkeep

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"declog/index"
	"declog/index/record"
)

// The bytes of one source file, and of all, that documents are compared with.
const maxSource, maxSources = 256 << 10, 64 << 20

// sources are the files that a document might restate: all text but markdown and tests.
type sources struct {
	snapshot index.Snapshot
	files    []sourceFile
	holding  map[string][]int // the files that have each token
	cut      bool
}

type sourceFile struct{ path, text string }

var (
	configExtensions = []string{".json", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".properties", ".xml", ".mod", ".tf", ".tfvars", ".gradle", ".mk"}
	configNames      = []string{"makefile", "gnumakefile", "justfile", "dockerfile", "gemfile", "procfile", "requirements.txt"}
	manifestNames    = []string{"package.json", "go.mod", "cargo.toml", "pyproject.toml", "requirements.txt", "gemfile", "composer.json"}
	// These repeat or derive from other files, or are prose themselves.
	derivedEndings = []string{".lock", "-lock.json", "-lock.yaml", ".sum", ".min.js", ".map", ".svg", ".snap", ".rst", ".adoc", ".mdx", ".mdc", ".html", ".log", ".png", ".jpg", ".gif", ".pdf"}
)

func isConfig(file string) bool {
	base := strings.ToLower(path.Base(file))
	return slices.Contains(configExtensions, path.Ext(base)) || slices.Contains(configNames, base) || base[0] == '.'
}

// isTest rules out tests, which share a document's examples without being their source.
func isTest(file string) bool {
	parts := strings.FieldsFunc(strings.ToLower(path.Base(file)), func(r rune) bool { return r == '.' || r == '_' })
	return !isConfig(file) && (slices.Contains(parts, "test") || slices.Contains(parts, "spec"))
}

func (s *sources) load() {
	if s.holding != nil {
		return
	}
	s.holding = map[string][]int{}
	left := maxSources
	for _, file := range s.snapshot.Paths() {
		if record.IsMarkdown(file) || isTest(file) || slices.ContainsFunc(derivedEndings, func(ending string) bool { return strings.HasSuffix(file, ending) }) {
			continue
		}
		text, err := s.snapshot.Text(file)
		if err != nil || len(text) > maxSource || strings.Contains(text, "\x00") {
			continue
		}
		if left -= len(text); left < 0 {
			s.cut = true
			return
		}
		n := len(s.files)
		s.files = append(s.files, sourceFile{file, strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' || r == '\r' }), " ")})
		for _, token := range tokens(s.files[n].text, "") {
			if held := s.holding[token]; len(held) == 0 || held[len(held)-1] != n {
				s.holding[token] = append(held, n)
			}
		}
	}
}

// tokens returns the runs of letters, digits, underscores and some other characters.
func tokens(text, also string) []string {
	found := strings.FieldsFunc(text, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(also, r)
	})
	for i := range found {
		found[i] = strings.TrimPrefix(strings.TrimRight(found[i], also), "./")
	}
	return found
}

// find returns the file that has every one of some texts and passes a test, if one does.
// Of several, it takes one that the document names, else the nearest to the document.
func (s *sources) find(p *page, texts []string, accept func(sourceFile) bool) (found sourceFile) {
	if p.searches++; p.searches > maxSearches {
		return found
	}
	s.load()
	var rarest []int
	for i, token := range tokens(strings.Join(texts, " "), "") {
		if held := s.holding[token]; i == 0 || len(held) < len(rarest) {
			rarest = held
		}
	}
	best := 0
	for _, n := range rarest[:min(len(rarest), maxCandidates)] {
		f := s.files[n]
		if slices.ContainsFunc(texts, func(text string) bool { return !hasWhole(f.text, text) }) || accept != nil && !accept(f) {
			continue
		}
		if rank := nearness(p, f.path); found.path == "" || rank > best {
			found, best = f, rank
		}
	}
	return found
}

// Past these bounds a statement goes without a source, which errs towards keeping its document.
const (
	maxCandidates = 200  // files tried for words that half the workspace has
	maxSearches   = 2000 // for one document
	maxExcerpt    = 500  // lines of one code block
)

func nearness(p *page, file string) (rank int) {
	if strings.Contains(p.doc.Text, path.Base(file)) {
		rank += 100
	}
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if strings.HasPrefix(p.Path, dir+"/") {
			rank += 10
		} else {
			rank--
		}
	}
	return rank
}

// hasWhole reports whether text has part, other than inside a longer word.
func hasWhole(text, part string) bool {
	inWord := func(at int) bool {
		return 0 <= at && at < len(text) && (text[at] == '_' || unicode.IsLetter(rune(text[at])) || unicode.IsDigit(rune(text[at])))
	}
	for at := 0; part != ""; at++ {
		n := strings.Index(text[at:], part)
		if n < 0 {
			break
		}
		at += n
		if end := at + len(part); (!inWord(at) || !inWord(at-1)) && (!inWord(end-1) || !inWord(end)) {
			return true
		}
	}
	return false
}

// locate returns the path that a word names from one of some folders, or that alone has its name.
func (s *sources) locate(word string, dirs ...string) (string, bool) {
	if strings.Trim(word, "./") == "" || strings.Contains(word, "://") {
		return "", false
	}
	for _, dir := range dirs {
		if file := path.Join(dir, word); !strings.HasPrefix(file, "..") {
			if exists, _ := s.snapshot.Stat(file); exists {
				return file, true
			}
		}
	}
	if named := s.snapshot.Named(word); len(named) == 1 && strings.Contains(word, ".") {
		return named[0], true
	}
	return "", false
}
