package record

import "fmt"

// The limits keep the work on one file in proportion to its size.
const (
	maxRelations = 1_000 // of one record
	maxClaims    = 1_000
	maxPrefixes  = 100
	maxTriggers  = 20_000
	maxPathSize  = 256 // a longer word is no path
)

// excess returns the limit that a file is past, or nil. What is counted may have stopped just beyond it.
func (p *parser) excess(records []Record) error {
	claims, prefixes := 0, map[string]bool{}
	for i := range records {
		r := &records[i]
		if len(r.Relations) > maxRelations {
			return fmt.Errorf("%s states more than %d relations", r.Label, maxRelations)
		}
		claims, prefixes[r.ID.Prefix] = claims+len(r.Claims), true
	}
	switch {
	case claims > maxClaims:
		return fmt.Errorf("it makes more than %d claims on the code", maxClaims)
	case len(prefixes) > maxPrefixes:
		return fmt.Errorf("its ids have more than %d different prefixes", maxPrefixes)
	case p.triggers > maxTriggers:
		return fmt.Errorf(`it has more than %d words such as "remove" and "must"`, maxTriggers)
	}
	return nil
}
