package schema

import (
	"fmt"
	"slices"
	"sync"
)

// A Cache compiles a schema again only when a file that it was made from has changed.
// The zero value is ready, and is safe for concurrent use.
type Cache struct{ latest sync.Map } // of *loaded by Source

type loaded struct {
	schema *Schema
	fault  *Fault
	reads  []reading
}

type reading struct{ path, text, failure string }

// Load is the package's Load. It reads the same files whether or not it compiles, so a Reader may note them.
func (c *Cache) Load(from Source, read Reader) (*Schema, *Fault) {
	changed := func(then reading) bool {
		text, err := read(then.path)
		return text != then.text || fmt.Sprint(err) != then.failure
	}
	latest, _ := c.latest.Load(from)
	if entry, ok := latest.(*loaded); ok && !slices.ContainsFunc(entry.reads, changed) {
		return entry.schema, entry.fault
	}
	entry := &loaded{}
	entry.schema, entry.fault = Load(from, func(path string) (string, error) {
		text, err := read(path)
		entry.reads = append(entry.reads, reading{path, text, fmt.Sprint(err)})
		return text, err
	})
	c.latest.Store(from, entry)
	return entry.schema, entry.fault
}
