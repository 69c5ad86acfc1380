package style

import (
	"iter"
	"slices"

	"declog/analysis/edit"
	"declog/index"
	"declog/index/record"
)

// Peers yields the records to copy a style from: those of a series, newest first, then the rest of its log.
func Peers(s index.Snapshot, series *index.Series) iter.Seq[*index.Record] {
	return func(yield func(*index.Record) bool) {
		for i, other := range slices.Concat([]*index.Series{series}, series.Log.Series) {
			if i > 0 && other == series {
				continue
			}
			for _, r := range slices.Backward(s.Members(other)) {
				if r.File.Unreadable == "" && !yield(r) {
					return
				}
			}
		}
	}
}

// A sampler holds the first of a series' peers to write a thing in each way, so that many fixes need only one search.
type sampler struct {
	edges    []index.Edge
	writers  []*index.Record // of fields
	language record.Language
}

func samplerOf(s index.Snapshot, series *index.Series) sampler {
	type key struct{ *index.Series }
	type edgeWay struct {
		relation               record.RelationType
		host                   record.Key
		partial, header, opens bool
	}
	type fieldWay struct {
		form   record.Form
		key    record.Key
		syntax record.Syntax
		named  bool
	}
	return index.Memo(s, key{series}, func() (found sampler) {
		edges, filled := map[edgeWay]bool{}, map[fieldWay]bool{}
		hasStatus := false
		for r := range Peers(s, series) {
			for _, e := range s.Stated(r) {
				if way := (edgeWay{e.Type, e.Host, e.Partial, inHeader(e), opensStatus(e)}); !edges[way] && e.Host != record.TitleKey {
					found.edges, edges[way] = append(found.edges, e), true
				}
			}
			for _, f := range r.Fields {
				way := fieldWay{r.Form, f.Key, f.Syntax, f.Name.Len() > 0}
				if done, seen := filled[way]; !seen || !done && !IsVacant(f.Text) {
					found.writers, filled[way] = append(found.writers, r), f.Syntax != record.InHeader || !IsVacant(f.Text)
				}
			}
			if !hasStatus && r.Status.Meaning != "" {
				found.language, hasStatus = r.Status.Language, true
			}
		}
		if !hasStatus && len(found.writers) > 0 {
			found.language = languageOfFields(s, found.writers[0])
		}
		return found
	})
}

// sampleEdge returns a relation of the log that passes a test of how it is written.
func sampleEdge(s index.Snapshot, series *index.Series, fits func(index.Edge) bool) (index.Edge, bool) {
	edges := samplerOf(s, series).edges
	if i := slices.IndexFunc(edges, fits); i >= 0 {
		return edges[i], true
	}
	return index.Edge{}, false
}

// sampleField is sampleEdge for a field, which comes with the text of its file.
func sampleField(d *edit.Draft, r *index.Record, fits func(record.Field) bool) (record.Field, string, bool) {
	for _, peer := range samplerOf(d.Snapshot, r.Series).writers {
		if i := slices.IndexFunc(peer.Fields, fits); i >= 0 && peer.Form == r.Form {
			return peer.Fields[i], d.Original(peer.File.Path), true
		}
	}
	return record.Field{}, "", false
}

// LanguageOf returns the language of a record's status, or else of its peers', or else of its fields' names.
func LanguageOf(s index.Snapshot, r *index.Record) record.Language {
	if r.Status.Meaning != "" {
		return r.Status.Language
	}
	return samplerOf(s, r.Series).language
}

func languageOfFields(s index.Snapshot, r *index.Record) record.Language {
	text, err := s.Text(r.File.Path)
	for i := 0; err == nil && i < len(r.Fields); i++ {
		if language := record.LanguageOfField(r.Fields[i].Name.In(text)); language != record.English {
			return language
		}
	}
	return record.English
}
