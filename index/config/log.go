package config

import (
	"fmt"
	"slices"

	"declog/index/internal/files"
	"declog/index/record"
	"declog/index/source"
)

// prepare compiles a log's patterns, and gives it a vocabulary of its own if it has its own words.
func (c *Config) prepare(log *Log) {
	for _, written := range log.Match {
		m, _ := record.ParseMatch(string(written)) // the decoder has dropped those with mistakes
		log.patterns = append(log.patterns, m)
	}
	if log.hasWords() {
		own := *c.defaults
		own.Vocabulary = record.NewVocabulary(c.dialect(log))
		c.folders[string(log.Path)] = &own
	}
	if word := log.DefaultStatus; word != "" && c.For(string(log.Path)).Vocabulary.StatusOf(word).Meaning == "" {
		message := fmt.Sprintf("default_status cannot be %q, which is no known status; give it a meaning under statuses", word)
		c.Problems, log.DefaultStatus = append(c.Problems, Problem{Name, c.lineOf("default_status"), message}), ""
	}
}

// pinAt returns what is said of the innermost place that holds a file.
func (c *Config) pinAt(file string) (pin record.Pin) {
	if log := c.LogAt(file); log != nil {
		pin = record.Pin{Path: string(log.Path), Form: log.Form, Kind: log.Kind, Match: log.patterns, DefaultStatus: log.DefaultStatus}
	}
	pin.NoRecords = slices.ContainsFunc(c.NotRecords, func(place Path) bool { return source.Holds(string(place), file) && len(place) >= len(pin.Path) })
	return pin
}

// HoldsNoRecords reports whether configuration says so of a file.
func (c *Config) HoldsNoRecords(file string) bool { return c.pinAt(file).NoRecords }

// Supposing returns the configuration as it would be if its file had another text.
func (c *Config) Supposing(text string, rules []string) *Config {
	return LoadFrom(withText{c.source, text}, string(c.root), rules)
}

type withText struct {
	files.Source
	text string
}

func (w withText) Read(file string, limit int64) (string, error) {
	if file == Name {
		return w.text, nil
	}
	return w.Source.Read(file, limit)
}

// A Log is a log that is named outright. A plain string stands for its path.
type Log struct {
	Path          Path                        `key:"path" doc:"The folder or file, from the root."`
	Form          string                      `key:"form" values:"forms" doc:"What each record is: a file, a folder, a section, a row or an item. By default the log's text shows."`
	Kind          record.Kind                 `key:"kind" values:"kinds" doc:"What its records are. By default their prefix says."`
	Match         []Match                     `key:"match" doc:"The pattern of a record's file name, heading, first cell or item, from {id}, {title}, {status}, {date} and {any}. What matches none is no record."`
	Statuses      map[record.Meaning][]string `key:"statuses" keys:"statuses" doc:"This log's words for each status."`
	Fields        map[record.Key][]string     `key:"fields" keys:"fields" doc:"This log's names for each field or column."`
	DefaultStatus string                      `key:"default_status" doc:"The status of a record that gives none that is known."`
	Template      Path                        `key:"template" doc:"The template of its new records, in place of the one that declog finds."`
	Name          FileName                    `key:"name" doc:"The name of a new record's file, from {number}, {slug}, {date}, {year}, {month} and {day}."`
	Strict        *bool                       `key:"strict" doc:"Whether this log is strict."`
	Schema        Path                        `key:"schema" doc:"A JSON Schema, in JSON or YAML, for the front matter of its records."`

	patterns []record.Match
}

func (log *Log) hasWords() bool { return log.Fields != nil || log.Statuses != nil }

// LogAt returns the innermost named log that holds a path, or nil.
func (c *Config) LogAt(file string) (found *Log) {
	for i := range c.Logs {
		log := &c.Logs[i]
		if source.Holds(string(log.Path), file) && (found == nil || len(log.Path) > len(found.Path)) {
			found = log
		}
	}
	return found
}
