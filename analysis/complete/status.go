package complete

import (
	"strings"

	"declog/analysis/internal/shape"
	"declog/analysis/internal/style"
	"declog/index/lazy"
	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

var statusLine = lazy.Regexp(`(\pL+)[*_]*\s*[:|][*_]*\s*["']?(\pL*)$`)

func (c cursor) status() (List, bool) {
	r := c.file.RecordAt(c.offset)
	if r == nil {
		return List{}, false
	}
	typed, ok := c.typedStatus()
	if !ok {
		return List{}, false
	}
	list := c.typed(len(typed))
	for _, meaning := range r.Kind().Meanings() {
		word := style.Word(c.Snapshot, r, meaning)
		list.add(Item{Label: word, Text: word, Detail: meaning.State().Words(), Kind: Status})
	}
	if habits := c.Habits(r.Series); !habits.Strict {
		for _, word := range habits.Words {
			word = shape.CaseLike(word, list.Items[0].Label)
			list.add(Item{Label: word, Text: word, Detail: "used in this log", Kind: Status})
		}
	}
	return list, true
}

// typedStatus returns the start of a status, after its key or alone under its heading.
func (c cursor) typedStatus() (string, bool) {
	vocabulary := c.Config().For(c.file.Path).Vocabulary
	if m := statusLine().FindStringSubmatch(c.before); m != nil && vocabulary.Key(m[1]) == record.StatusKey {
		opensLine := len(record.Words(strings.TrimSuffix(c.before, m[0]))) == 0
		return m[2], opensLine || strings.Contains(c.before, "·")
	}
	if isOneWord := strings.Join(record.Words(c.before), "") == c.before; !isOneWord {
		return "", false
	}
	above := c.doc.BlocksIn(source.Range(0, c.lineStart()))
	if len(above) == 0 {
		return "", false
	}
	last := above[len(above)-1]
	return c.before, last.Kind == markdown.HeadingBlock && vocabulary.Key(c.doc.Headings[last.Heading].Text) == record.StatusKey
}
