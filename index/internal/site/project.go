package site

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"gopkg.in/yaml.v3"

	"declog/index/internal/files"
	"declog/index/lazy"
	"declog/index/source"
)

const maxConfigSize = 1 << 20

// A project is a folder with a generator's configuration.
type project struct {
	from files.Source
	root string
	file string         // "" if there is none
	text string         // of code, without its comments
	data map[string]any // of YAML, JSON or TOML

	named  bool   // by declog's own configuration
	folder string // the folder of pages that it names, if any
	unread bool   // the file could not be read
}

var stringOrComment = lazy.Regexp(`(?s)"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` + "`[^`]*`" + `|//[^\n]*|/\*.*?\*/`)

func open(from files.Source, file, root string) *project {
	p := &project{from: from, root: cmp.Or(root, "."), file: file}
	text, err := from.Read(file, maxConfigSize)
	p.text = strings.TrimPrefix(text, source.BOM)
	switch path.Ext(file) {
	case ".yml", ".yaml", ".json":
		err = cmp.Or(err, yaml.Unmarshal([]byte(p.text), &p.data))
	case ".toml":
		err = cmp.Or(err, toml.Unmarshal([]byte(p.text), &p.data))
	default:
		p.text = stringOrComment().ReplaceAllStringFunc(p.text, func(token string) string {
			if token[0] == '/' {
				return " "
			}
			return token
		})
	}
	p.unread = err != nil
	return p
}

// path returns a path from the project's folder as one from the root.
func (p *project) path(inside string) string { return path.Join(p.root, inside) }

func (p *project) has(inside string) bool { return files.Exists(p.from, p.path(inside)) }

func (p *project) mentions(pattern string) bool {
	return regexp.MustCompile(pattern).MatchString(p.text)
}

// get returns what data has at a path of keys, in any letter case, or nil.
func get(data any, keys ...string) any {
	for _, key := range keys {
		table, _ := data.(map[string]any)
		data = nil
		for name, value := range table {
			if strings.EqualFold(name, key) {
				data = value
			}
		}
	}
	return data
}

// str returns the string at a path of keys, or "".
func (p *project) str(keys ...string) string {
	text, _ := get(p.data, keys...).(string)
	return text
}

// sets reports whether the data has any of the keys.
func (p *project) sets(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return get(p.data, key) != nil })
}

// names returns the items of a list, or the keys of a table or of the tables in a list.
func names(data any) (found []string) {
	switch data := data.(type) {
	case string:
		return []string{data}
	case []any:
		for _, item := range data {
			found = append(found, names(item)...)
		}
	case map[string]any:
		for name := range data {
			found = append(found, name)
		}
	}
	return found
}

// plainString matches a string with nothing computed in it.
const plainString = "[\"'`]([^\"'$`]*)[\"'`]"

// settings returns each value that code gives a key, itself or through a constant. One that is computed is "".
func (p *project) settings(key string) (values []string) {
	pattern := regexp.MustCompile(`[{,]\s*["']?` + key + `["']?\s*(?:([,}])|:\s*(?:(?:` + plainString + `|(\w+))\s*[,}])?)`)
	for _, m := range pattern.FindAllStringSubmatch(p.text, maxSettings) {
		isShorthand, value, constant := m[1] != "", m[2], m[3]
		if isShorthand {
			constant = key
		}
		if constant != "" {
			if set := regexp.MustCompile(`\bconst\s+` + constant + `\s*=\s*` + plainString + `\s*(?:;|\n\s*\w)`).FindStringSubmatch(p.text); set != nil {
				value = set[1]
			}
		}
		values = append(values, value)
	}
	return values
}

const maxSettings = 100

// setting returns the first of settings, or usual if there is none.
func (p *project) setting(key, usual string) string { return append(p.settings(key), usual)[0] }
