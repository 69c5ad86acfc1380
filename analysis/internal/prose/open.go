package prose

import (
	"fmt"

	"declog/index"
	"declog/index/markdown"
)

// Open parses an indexed file again, since the index keeps only its outline.
func Open(s index.Snapshot, f *index.File) (*markdown.Document, error) {
	if f.Garbled {
		return nil, fmt.Errorf("unreadable: %s", f.Unreadable)
	}
	text, err := s.Text(f.Path)
	if err != nil {
		return nil, err
	}
	return markdown.Parse(f.Path, text)
}
