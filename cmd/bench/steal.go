//go:build linux

package main

import (
	"fmt"
	"os"
)

// ticks is the processor time that a virtual machine got, and what its host kept from it.
// The slowest requests of a run say little once the second is more than a few percent.
type ticks struct{ got, stolen int }

func readTicks() (t ticks) {
	stat, _ := os.ReadFile("/proc/stat")
	var user, nice, system, other int
	_, _ = fmt.Sscanf(string(stat), "cpu %d %d %d %d %d %d %d %d", &user, &nice, &system, &other, &other, &other, &other, &t.stolen)
	t.got = user + nice + system
	return t
}

func (t ticks) percentStolenSince(before ticks) int {
	stolen := t.stolen - before.stolen
	return 100 * stolen / max(t.got-before.got+stolen, 1)
}
