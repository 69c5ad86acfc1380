package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"declog/index/markdown"
	"declog/index/record"
	"declog/index/source"
)

const maxSize = 64 << 10

// A decoder fills tagged structs from YAML, and goes on past each mistake.
type decoder struct {
	config *Config
	file   string
	rules  []string
	// lenient is for other tools' files, which have keys of their own.
	lenient bool
}

// decodeFile reads a YAML file into a tagged struct, and reports whether the file exists.
func (c *Config) decodeFile(file string, into any, rules []string) bool {
	text, err := c.source.Read(file, maxSize)
	if errors.Is(err, fs.ErrNotExist) {
		return false
	}
	c.decodeText(file, text, err, into, rules)
	return true
}

// decodeText is decodeFile for a file that has been read, perhaps with an error.
func (c *Config) decodeText(file, text string, err error, into any, rules []string) {
	var document yaml.Node
	if err == nil {
		err = yaml.Unmarshal([]byte(text), &document)
	}
	if err != nil {
		span, message := markdown.LocateYAMLError(text, source.Range(0, len(text)), err)
		c.Problems = append(c.Problems, Problem{file, strings.Count(text[:span.Start], "\n") + 1, "cannot be read: " + message})
	} else if len(document.Content) > 0 {
		d := decoder{config: c, file: file, rules: rules, lenient: into != any(c)}
		d.decode(document.Content[0], reflect.ValueOf(into).Elem(), "the file", "")
	}
}

func (d decoder) fail(node *yaml.Node, format string, args ...any) bool {
	d.config.Problems = append(d.config.Problems, Problem{d.file, node.Line, fmt.Sprintf(format, args...)})
	return false
}

// decode sets into, which messages call name, and reports whether it could.
func (d decoder) decode(node *yaml.Node, into reflect.Value, name string, tag reflect.StructTag) bool {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch kind := into.Kind(); {
	case node.Tag == "!!null":
		return false
	case into.Type() == reflect.TypeFor[Log]() && node.Kind == yaml.ScalarNode:
		return d.decode(node, into.FieldByName("Path"), name, "")
	case kind == reflect.Struct || kind == reflect.Map:
		return d.mapping(node, into, name, tag)
	case kind == reflect.Slice:
		items := node.Content
		if node.Kind != yaml.SequenceNode {
			items = []*yaml.Node{node}
		}
		into.Set(reflect.MakeSlice(into.Type(), 0, len(items)))
		for _, item := range items {
			if value := reflect.New(into.Type().Elem()).Elem(); d.decode(item, value, name, tag) {
				into.Set(reflect.Append(into, value))
			}
		}
		return true
	case node.Kind != yaml.ScalarNode:
		if node.Style&yaml.FlowStyle != 0 && (name == "match" || name == "name") {
			return d.fail(node, "%s takes text; put it in quotes, since YAML reads brackets and braces itself", name)
		}
		return d.fail(node, "%s takes a single value", name)
	}
	return d.scalar(node, into, name, tag)
}

func (d decoder) mapping(node *yaml.Node, into reflect.Value, name string, tag reflect.StructTag) bool {
	if node.Kind != yaml.MappingNode {
		return d.fail(node, "%s takes keys and values, as in \"key: value\"", name)
	}
	valid := choices(tag.Get("keys"), d.rules)
	fields := map[string]reflect.StructField{}
	for _, field := range keyed(into.Type()) {
		fields[field.Tag.Get("key")] = field
		valid = append(valid, field.Tag.Get("key"))
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := strings.ToLower(pair[0].Value)
		if tag.Get("keys") == "rules" {
			key = RuleName(key)
		}
		switch field, isField := fields[key]; {
		case !slices.Contains(valid, key):
			if !d.lenient {
				d.fail(pair[0], "unknown key %q; the nearest valid key is %q", pair[0].Value, Nearest(key, valid))
			}
		case seen[key]:
			d.fail(pair[0], "the key %q is repeated; keep one", pair[0].Value)
		case isField:
			d.decode(pair[1], into.FieldByIndex(field.Index), key, field.Tag)
		default:
			if into.IsNil() {
				into.Set(reflect.MakeMap(into.Type()))
			}
			if value := reflect.New(into.Type().Elem()).Elem(); d.decode(pair[1], value, key, tag) {
				into.SetMapIndex(reflect.ValueOf(key).Convert(into.Type().Key()), value)
			}
		}
		seen[key] = true
	}
	return true
}

// keyed returns the fields of a struct that a file can set.
func keyed(t reflect.Type) []reflect.StructField {
	if t.Kind() != reflect.Struct {
		return nil
	}
	return slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Tag.Get("key") == "" })
}

func (d decoder) scalar(node *yaml.Node, into reflect.Value, name string, tag reflect.StructTag) bool {
	value := node.Value
	switch into.Interface().(type) {
	case int:
		n, err := strconv.Atoi(value)
		if err != nil || n < 1 {
			return d.fail(node, "%s takes a whole number above 0, not %q", name, value)
		}
		into.SetInt(int64(n))
		return true
	case *bool:
		var on bool
		if node.Decode(&on) != nil {
			return d.fail(node, "%s takes true or false, not %q", name, value)
		}
		into.Set(reflect.ValueOf(&on))
		return true
	case Path:
		if value = cleanPath(value); !filepath.IsLocal(value) {
			return d.fail(node, "the path %q leaves the workspace", node.Value)
		}
	case Match:
		if _, err := record.ParseMatch(value); err != nil {
			return d.fail(node, "%q is not a pattern for match: %v", value, err)
		}
	case FileName:
		if rest := nameHoles.Replace(value); strings.ContainsAny(rest, `{}/\`) || rest == value {
			return d.fail(node, "%q is not the name of a file with {number}, {slug}, {date}, {year}, {month} or {day} in it", value)
		}
	case Glob:
		if value = cleanPath(value); !doublestar.ValidatePattern(value) {
			return d.fail(node, "%q is not a valid glob", node.Value)
		}
	case Pattern:
		if _, err := regexp.Compile(value); err != nil {
			return d.fail(node, "%s is not a valid RE2 pattern: %v", name, err)
		}
	}
	if valid := choices(tag.Get("values"), nil); valid != nil {
		if value = strings.ToLower(value); !slices.Contains(valid, value) {
			return d.fail(node, "%s cannot be %q; the nearest valid value is %q", name, node.Value, Nearest(value, valid))
		}
	}
	into.SetString(value)
	return true
}

var nameHoles = strings.NewReplacer("{number}", "", "{slug}", "", "{date}", "", "{year}", "", "{month}", "", "{day}", "")

func cleanPath(written string) string { return path.Join(".", strings.TrimSpace(written)) }

// Nearest returns the valid word that is most like a mistyped one.
func Nearest(word string, valid []string) string {
	distance := func(candidate string) int {
		if len(word) > 3 && strings.Contains(candidate, word) {
			return 1
		}
		return levenshtein.ComputeDistance(word, candidate)
	}
	if len(valid) == 0 {
		return ""
	}
	return slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) })
}
