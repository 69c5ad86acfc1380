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
	data map[string]any // of YAML or TOML

	named  bool   // by declog's own configuration
	folder string // the folder of pages that it names, if any
	unread bool   // a setting that matters could not be read
}

var stringOrComment = lazy.Regexp(`(?s)"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|` + "`[^`]*`" + `|//[^\n]*|/\*.*?\*/`)

func open(from files.Source, file, root string) *project {
	p := &project{from: from, root: cmp.Or(root, "."), file: file}
	text, err := from.Read(file, maxConfigSize)
	p.text = strings.TrimPrefix(text, source.BOM)
	switch path.Ext(file) {
	case ".yml", ".yaml":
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

// pages is path for the folder of pages, which declog's own configuration may name instead.
func (p *project) pages(inside string) string { return cmp.Or(p.folder, p.path(inside)) }

func (p *project) has(inside string) bool { return files.Exists(p.from, p.path(inside)) }

// folders returns the names of the folders in one.
func (p *project) folders(dir string) (names []string) {
	entries, _ := p.from.List(dir, 0)
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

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

// usesPlugins reports whether the data lists a plugin that a pattern of harmless ones does not match.
func (p *project) usesPlugins(harmless string) bool {
	pattern := regexp.MustCompile(harmless)
	return slices.ContainsFunc(names(get(p.data, "plugins")), func(name string) bool { return !pattern.MatchString(name) })
}

// plainValue matches a string with nothing computed in it, or a truth value.
const plainValue = "[\"'`][^\"'$`]*[\"'`]|true|false"

// setting returns the plain value that code gives a key, itself or through a constant, or usual if it has no such key.
// If the value is computed, it returns usual and notes that.
func (p *project) setting(code, key, usual string) string {
	m := regexp.MustCompile(`[{,]\s*["']?` + key + `["']?\s*(?:([,}])|:\s*(?:(?:(` + plainValue + `)|(\w+))\s*[,}])?)`).FindStringSubmatch(code)
	if m == nil {
		return usual
	}
	isShorthand, value, constant := m[1] != "", m[2], m[3]
	if isShorthand {
		constant = key
	}
	if constant != "" {
		if all := regexp.MustCompile(`\bconst\s+`+constant+`\s*=\s*(?:(`+plainValue+`)\s*(?:;|\n\s*\w))?`).FindAllStringSubmatch(p.text, 2); len(all) == 1 {
			value = all[0][1]
		}
	}
	p.unread = p.unread || value == ""
	return strings.Trim(cmp.Or(value, usual), "\"'`")
}

// base is setting for a site's Base, which is not known if it is computed.
func (p *project) base(code, key, usual string) string {
	probe := project{text: p.text}
	base := baseOf(probe.setting(code, key, usual))
	if probe.unread {
		p.unread, base = true, ""
	}
	return base
}

var (
	pluginList     = lazy.Regexp(`[{,]\s*["']?(?:plugins|remarkPlugins|rehypePlugins)["']?\s*(?::\s*\[([^\]]*)\]|[:,}])`)
	harmlessPlugin = lazy.Regexp(`(?i)[\w-]*(?:gfm|math|katex|mermaid|emoji|tailwind|zoom|validator)[\w-]*|[\s,()'"]`)
)

// runsPlugins reports whether code lists a plugin that is not known to leave routes and links alone.
func (p *project) runsPlugins() bool {
	return slices.ContainsFunc(pluginList().FindAllStringSubmatch(p.text, -1), func(m []string) bool {
		return !strings.HasSuffix(m[0], "]") || harmlessPlugin().ReplaceAllString(m[1], "") != ""
	})
}

// objects returns each object literal that follows a pattern in the code, without the objects inside it.
func (p *project) objects(after string) (found []string) {
	for _, m := range regexp.MustCompile(after+`\s*\{`).FindAllStringIndex(p.text, maxObjects) {
		object, depth := []byte{'{'}, 1
		for i := m[1]; i < len(p.text) && depth > 0; i++ {
			if p.text[i] == '{' {
				depth++
			}
			if depth == 1 {
				object = append(object, p.text[i])
			}
			if p.text[i] == '}' {
				depth--
			}
		}
		found = append(found, string(object))
	}
	return found
}

const maxObjects = 100

// expand fills the :names of a permalink's pattern. One that it does not know stays, and marks the route as computed.
func expand(pattern string, values map[string]string) string {
	return placeholder().ReplaceAllStringFunc(pattern, func(name string) string {
		if value, ok := values[name[1:]]; ok {
			return value
		}
		return name
	})
}

var placeholder = lazy.Regexp(`:[a-z_]+`)

// dated returns values for expand with those of a date such as 2026-01-05.
func dated(date string, values map[string]string) map[string]string {
	if len(date) >= len("2026-01-05") {
		values["year"], values["month"], values["day"] = date[:4], date[5:7], date[8:10]
	}
	return values
}
