package watch

import "math"

// A budget says which folders get a watch of the system's. The others are polled.
type budget struct {
	left int
	// cost returns what watching a folder takes. list reads the folder.
	cost func(list func() listing) int
}

const tooCostly = math.MaxInt

func budgetFor(system string) budget {
	switch system {
	case "linux": // a watch is cheap, and the system refuses one when it has no more
		return budget{0, func(func() listing) int { return 0 }}
	case "windows": // a watch is an open handle, and no folder above it can be renamed
		return budget{0, func(func() listing) int { return tooCostly }}
	}
	// On macOS and the BSDs, kqueue keeps the folder and each of its entries open.
	return budget{1000, func(list func() listing) int {
		if entries := list(); entries.hasPage() {
			return 1 + len(entries)
		}
		return tooCostly
	}}
}
