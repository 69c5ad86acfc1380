package complete

import (
	"strings"

	"declog/analysis/internal/shape"
	"declog/index/record"
	"declog/index/source"
)

var headerKeys = []record.Key{
	record.StatusKey, record.DateKey, record.OwnerKey, record.Key(record.Supersedes), record.Key(record.SupersededBy), record.Key(record.Amends),
	record.Key(record.FromRFC), record.Key(record.DecidedBy), record.CommentsCloseKey, record.ReviewedKey, record.ReviewByKey,
	record.AppliesToKey, record.ForbidsKey, record.RequiresKey,
}

// key suggests the keys of front matter that the record lacks, spelled as its peers spell them.
func (c cursor) key() (List, bool) {
	r := c.file.Whole()
	if r == nil || strings.Trim(c.before, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-") != "" || !c.betweenFences() {
		return List{}, false
	}
	sh := shape.Of(c.Snapshot, r.Series)
	list, joint := c.typed(len(c.before)), ": "
	if c.doc.Header.TOML {
		joint = " = "
	}
	for _, key := range headerKeys {
		name := strings.ReplaceAll(string(key), "-", "_")
		if peer, ok := sh.Field(r.Form, func(f record.Field) bool { return f.Key == key && f.Syntax == record.InHeader }); ok && peer.Name.End <= len(peer.File) {
			name = peer.Name.In(peer.File)
		}
		forRFC := key == record.Key(record.DecidedBy) || key == record.CommentsCloseKey
		if r.Field(key) == nil && !strings.Contains(c.text[:min(len(c.text), 4096)], "\n"+name+":") && (!forRFC || r.Kind() == record.RFC) {
			list.add(Item{Label: name, Text: name + joint, Kind: Key})
		}
	}
	return list, true
}

// betweenFences is inHeader for front matter that a half-typed key has broken.
func (c cursor) betweenFences() bool {
	start := source.Start(c.text)
	rest, opened := strings.CutPrefix(c.text[start:max(c.lineStart(), start)], "---")
	return c.inHeader() || opened && !strings.Contains(rest, "\n---") && strings.Contains(c.text[c.offset:], "\n---")
}
