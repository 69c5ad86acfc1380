package schema

import (
	"fmt"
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

func take(read Reader, path string) (reading, error) {
	text, err := read(path)
	return reading{path, text, fmt.Sprint(err)}, err
}

// Load is the package's Load. It reads the same files whether or not it compiles, so a Reader may note them.
func (c *Cache) Load(from Source, read Reader) (*Schema, *Fault) {
	if entry, ok := c.latest.Load(from); ok && entry.(*loaded).isCurrent(read) {
		return entry.(*loaded).schema, entry.(*loaded).fault
	}
	entry := &loaded{}
	entry.schema, entry.fault = Load(from, func(path string) (string, error) {
		r, err := take(read, path)
		entry.reads = append(entry.reads, r)
		return r.text, err
	})
	c.latest.Store(from, entry)
	return entry.schema, entry.fault
}

func (l *loaded) isCurrent(read Reader) bool {
	for _, then := range l.reads {
		if now, _ := take(read, then.path); now != then {
			return false
		}
	}
	return true
}
