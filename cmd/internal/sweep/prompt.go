package sweep

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"declog/cmd/internal/term"
)

// errStop means that the user wants no more questions.
var errStop = errors.New("stopped")

// An option is one answer to a question.
type option struct{ key, label string }

var (
	apply   = option{"a", "apply all"}
	diff    = option{"d", "diff: show what would change"}
	skip    = option{"s", "skip"}
	silence = option{"x", "silence it for good"}
	stop    = option{"q", "stop asking"}
)

type prompter struct {
	in      *bufio.Scanner
	out     io.Writer
	palette term.Palette
}

func (p prompter) say(format string, args ...any) { _, _ = fmt.Fprintf(p.out, format+"\n", args...) }

// line asks for free text. The end of input stops the sweep.
func (p prompter) line(prompt string) (string, error) {
	_, _ = fmt.Fprint(p.out, prompt, " ")
	if !p.in.Scan() {
		p.say("")
		return "", errStop
	}
	return strings.TrimSpace(p.in.Text()), nil
}

// choose asks about a topic until it gets one of the options. Skipping and stopping are always among them.
func (p prompter) choose(topic string, options ...option) (option, error) {
	options = slices.Concat(options, []option{skip, stop})
	var keys []string
	for _, o := range options {
		p.say("  %s  %s", p.palette.Paint(term.Bold, o.key), term.Plain(o.label))
		keys = append(keys, o.key)
	}
	for {
		answer, err := p.line(fmt.Sprintf("%s [%s]?", p.palette.Paint(term.Cyan, topic), strings.Join(keys, "/")))
		i := slices.IndexFunc(options, func(o option) bool {
			word, _, _ := strings.Cut(o.label, " ")
			return strings.EqualFold(answer, o.key) || strings.EqualFold(answer, word) && o.key > "9"
		})
		switch {
		case err != nil || i >= 0 && options[i] == stop:
			return stop, errStop
		case i >= 0:
			return options[i], nil
		}
		p.say("Type one of the keys above.")
	}
}
