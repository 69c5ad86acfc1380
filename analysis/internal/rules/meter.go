package rules

import (
	"errors"

	"declog/index"
)

// A meter ends a rule whose work is out of all proportion to its file, as it can be where
// thousands of records name one another. It counts steps and not time, so that every machine agrees.
type meter struct {
	limit, spent int // for the present rule; with no limit the check is over, and its fixes run freely
	// awaited, if not nil, reports whether a long check should give way to an edit.
	awaited func() bool
}

var (
	errTangled     = errors.New("too much work")
	errInterrupted = errors.New("an edit is waiting")
)

const (
	baseSteps    = 300_000
	stepsPerItem = 30
	// longCheck is the steps of one rule from which a keystroke would notice it.
	longCheck = 5_000
)

func stepsFor(f *index.File) int {
	items := len(f.Links) + len(f.Mentions) + len(f.Records)
	return baseSteps + stepsPerItem*items
}

// Spend implements index.Meter.
func (m *meter) Spend(steps int) {
	switch m.spent += steps; {
	case m.limit == 0 || m.spent < longCheck:
	case m.spent > m.limit:
		panic(errTangled)
	case m.awaited != nil && m.awaited():
		panic(errInterrupted)
	}
}
