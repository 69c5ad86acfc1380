package config

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"declog/index/record"
	"declog/index/source"
)

const (
	adrDir     = ".adr-dir"
	log4brains = ".log4brains.yml"
	cleanHouse = ".clean-house.yaml"

	maxExportSize = 64 << 20
)

// ForeignNames are the files of other tools that declog honours.
var ForeignNames = []string{adrDir, log4brains, cleanHouse}

// Honour reads a file if it is another tool's that declog honours. Folders must come parents first.
func (c *Config) Honour(file string) {
	dir := path.Dir(file)
	switch path.Base(file) {
	case adrDir:
		if text, err := c.source.Read(file, maxSize); err == nil {
			c.nameLog(dir, strings.TrimPrefix(text, source.BOM))
		}
	case log4brains:
		type folder struct {
			Folder string `key:"adrfolder"`
		}
		var settings struct {
			Project struct {
				Folder   string   `key:"adrfolder"`
				Packages []folder `key:"packages"`
			} `key:"project"`
		}
		c.decodeFile(file, &settings, nil)
		for _, p := range append(settings.Project.Packages, folder{settings.Project.Folder}) {
			c.nameLog(dir, p.Folder)
		}
	case cleanHouse:
		c.honourHouse(file)
	}
}

func (c *Config) nameLog(dir, written string) {
	log := Path(path.Join(dir, strings.TrimSpace(written)))
	if strings.TrimSpace(written) != "" && filepath.IsLocal(string(log)) && !slices.ContainsFunc(c.Logs, func(l Log) bool { return l.Path == log }) {
		c.Logs = append(c.Logs, Log{Path: log})
	}
}

func (c *Config) honourHouse(file string) {
	var house struct {
		HeadingLevel string `key:"heading_level"` // 3, "###" or "h3"
		Phrase       string `key:"backlink_phrasing"`
		FileLines    int    `key:"file_threshold"`
		QuestionDays int    `key:"stale_open_q_days"`
		Exclude      []Glob `key:"exclude_paths"`
	}
	c.decodeFile(file, &house, nil)
	dir, settings, dialect := path.Dir(file), *c.For(file), c.dialect(c.LogAt(path.Dir(file)))
	settings.House = file
	settings.FileLines = cmp.Or(house.FileLines, settings.FileLines)
	settings.StaleQuestionDays = cmp.Or(house.QuestionDays, settings.StaleQuestionDays)
	if level := strings.Trim(house.HeadingLevel, "hH "); len(level) == 1 && '1' <= level[0] && level[0] <= '6' {
		dialect.HeadingLevel = int(level[0] - '0')
	} else {
		dialect.HeadingLevel = strings.Count(level, "#")
	}
	// The phrase may be given with a stand-in for the id: "Resolved → D-N", "Answered in {id}".
	phrase, _, _ := strings.Cut(strings.NewReplacer("{", "D-", "<", "D-", "[", "D-").Replace(house.Phrase), "D-")
	if settings.BacklinkPhrase = strings.TrimSpace(phrase); len(record.Words(phrase)) > 0 {
		dialect.Backlink = settings.BacklinkPhrase
	}
	settings.Vocabulary = record.NewVocabulary(dialect)
	c.folders[dir] = &settings
	for _, glob := range house.Exclude {
		c.Exclude = append(c.Exclude, Glob(path.Join(dir, strings.TrimPrefix(string(glob), dir+"/"))))
	}
}

func (c *Config) loadTracker() {
	if c.Tickets.Export == "" {
		return
	}
	var export any
	text, err := c.source.Read(string(c.Tickets.Export), maxExportSize)
	if err == nil {
		err = json.Unmarshal([]byte(strings.TrimPrefix(text, source.BOM)), &export)
	}
	if err != nil {
		c.Problems = append(c.Problems, Problem{Name, c.lineOf("export"), fmt.Sprintf("the tracker's export cannot be read: %v", err)})
	}
	c.collectRefs(export, false)
}

// collectRefs finds decision_ref at any depth, since trackers wrap their entries differently.
func (c *Config) collectRefs(value any, isRef bool) {
	switch value := value.(type) {
	case string:
		if isRef {
			c.Tracked = append(c.Tracked, value)
		}
	case []any:
		for _, item := range value {
			c.collectRefs(item, isRef)
		}
	case map[string]any:
		for key, item := range value {
			c.collectRefs(item, key == "decision_ref")
		}
	}
}
