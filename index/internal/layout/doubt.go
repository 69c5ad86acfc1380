package layout

import (
	"cmp"
	"path"
	"strings"

	"declog/index/internal/naming"
	"declog/index/record"
)

// A Doubt is why a file that is read as records may hold none.
type Doubt uint8

// The doubts. The first two are of one file, and the others of its whole log.
const (
	NoDoubt Doubt = iota
	Unlike        // it has no number or date, as its siblings do
	Twin          // it shares its number and most of its name with a sibling
	Weak          // little but its text makes it a log
	Repeat        // it lies where copies are kept, and there is another log
)

// shareStem reports whether two names differ only in their last word, as "0004-login-design" and
// "0004-login-overview" do. A short word such as "use" opens too many names to count.
func shareStem(a, b string) bool {
	lead := func(stem string) string { return stem[:max(strings.LastIndexAny(stem, "-_ "), 0)] }
	shared := lead(path.Base(a))
	return lead(a) == lead(b) && len(shared)-record.NameOf(a+".md").End > len("-use")
}

// doubtLogs marks the files of the logs that configuration does not name, and whose place does not speak for them.
func (a *arranger) doubtLogs(files []*File) {
	certain, plainFiles, pages := map[string]bool{}, map[string]bool{}, map[string]int{}
	for _, f := range files {
		for i, g := range f.Groups {
			if f.Series[i].Prefix != "" {
				certain[f.Log] = certain[f.Log] || g.Evidence == record.Certain || g.Kind == record.Question || !g.Unprefixed && g.Several
				if f.isPage() {
					pages[f.Log]++
				}
				isNamed := !f.isPage() && naming.Of(path.Base(f.Path)) == naming.Exact || f.isPage() && record.IsUsualPrefix(record.NameOf(f.Path).ID.Prefix)
				plainFiles[f.Log] = plainFiles[f.Log] || !isNamed && g.Kind != record.Question
			}
		}
	}
	isNamed := func(log string) bool {
		_, inLog := certain[path.Dir(log)]
		inRecord := inLog && !record.IsMarkdown(log) && record.NameOf(log+".md").IsSureNumber()
		return !plainFiles[log] && pages[log] != 1 || naming.InLog(cmp.Or(strings.TrimPrefix(log, "."), a.rootName)) && !inRecord || naming.IsRegister(path.Base(log))
	}
	doubts, sound, named := map[string]Doubt{}, 0, 0
	for log := range certain {
		if !naming.SuggestsCopy(log) || a.named(log) != "" {
			if sound++; isNamed(log) && !naming.IsRegister(path.Base(log)) {
				named++
			}
		}
	}
	for log, isCertain := range certain {
		switch {
		case a.named(log) != "":
		case naming.SuggestsCopy(log) && sound > 0:
			doubts[log] = Repeat
		case !isNamed(log) && (named > 0 || !isCertain || naming.InLog(log)):
			doubts[log] = Weak
		}
	}
	for _, f := range files {
		if f.Doubt = cmp.Or(doubts[f.Log], f.Doubt); !f.hasRecords() {
			f.Doubt = NoDoubt
		}
	}
}
