package style

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"declog/analysis/edit"
	"declog/index/markdown"
	"declog/index/source"
)

// SetSetting gives the setting at a path of keys a value, in a YAML file that need not exist.
func SetSetting(d *edit.Draft, file, value string, keys ...string) {
	s := openSetting(d, file, keys)
	if s.isSet() {
		s.replace(settingText(value))
	} else {
		s.create(settingText(value))
	}
	s.verify(value)
}

// AddToSetting adds an item to the list at a path of keys, in a YAML file that need not exist.
func AddToSetting(d *edit.Draft, file, item string, keys ...string) {
	s := openSetting(d, file, keys)
	switch written := settingText(item); {
	case !s.isSet():
		s.create("[" + written + "]")
	case s.node.Kind == yaml.SequenceNode:
		s.prepend(written, "- "+written)
	case s.node.Kind == yaml.ScalarNode && !strings.Contains(s.node.Value, ","):
		s.replace("[" + s.span().In(s.text) + ", " + written + "]")
	default:
		s.refuse()
	}
	s.verify(item)
}

// LogEntry makes sure that the configuration has an entry with keys for a log, and returns the path of keys that leads to it.
func LogEntry(d *edit.Draft, file, log string) []string {
	keys, entry := []string{"logs", log}, "path: "+textScalar(log)
	switch s := openSetting(d, file, keys); {
	case len(s.missing) == 0 && s.node.Kind == yaml.ScalarNode:
		s.replace("{" + entry + "}")
	case len(s.missing) == 0:
	case s.node.Kind == yaml.SequenceNode:
		s.prepend("{"+entry+"}", "- "+entry)
	case s.node.Kind == yaml.ScalarNode && s.node.Tag != "!!null":
		s.replace("[" + s.span().In(s.text) + "]")
		return LogEntry(d, file, log)
	default:
		s = openSetting(d, file, keys[:1])
		if s.node.Style&yaml.FlowStyle != 0 || s.node.Value != "" {
			s.create("[{" + entry + "}]")
		} else {
			s.create("\n- " + entry)
		}
	}
	return keys
}

// HasSetting reports whether a YAML file gives a value at a path of keys.
func HasSetting(d *edit.Draft, file string, keys ...string) bool {
	return d.Exists(file) && openSetting(d, file, keys).isSet()
}

// A setting is the place in a YAML file that a path of keys leads to, as far as the file has them.
type setting struct {
	markdown.YAML
	d          *edit.Draft
	file, text string
	keys       []string
	missing    []string   // the last of keys
	key, node  *yaml.Node // key is nil at the root
}

func openSetting(d *edit.Draft, file string, keys []string) setting {
	if !d.Exists(file) {
		d.Create(file, "")
	}
	s := setting{d: d, file: file, text: d.Text(file), keys: keys, missing: keys}
	s.YAML = markdown.ParseYAML(s.text, source.Range(0, len(s.text)))
	s.node = cmp.Or(s.Root, &yaml.Node{Tag: "!!null"}) // what is not valid stays so, and verify refuses it
	for len(s.missing) > 0 && s.descend() {
		s.missing = s.missing[1:]
	}
	return s
}

func (s *setting) descend() bool {
	for i := 0; s.node.Kind == yaml.SequenceNode && i < len(s.node.Content); i++ { // an item goes by its path
		item := s.node.Content[i]
		if key, value := markdown.YAMLEntry(item, "path"); path.Clean(cmp.Or(value, item).Value) == s.missing[0] {
			s.key, s.node = cmp.Or(key, s.key), item
			return true
		}
	}
	for pair := range slices.Chunk(s.node.Content, 2) {
		if s.node.Kind == yaml.MappingNode && strings.EqualFold(pair[0].Value, s.missing[0]) {
			s.key, s.node = pair[0], pair[1]
			return true
		}
	}
	return false
}

func (s setting) isSet() bool { return len(s.missing) == 0 && s.node.Tag != "!!null" }

// span returns where the node is written, if it is a scalar on one line.
func (s setting) span() source.Span {
	start, size := s.Offset(s.node), len(s.node.Value)
	if s.node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		size += 2
	}
	return source.Range(start, min(start+size, len(s.text)))
}

func (s setting) replace(text string) { s.d.Replace(s.file, s.span(), text) }

// create writes the missing keys and the value, in braces if they go between braces.
func (s setting) create(value string) {
	flow, block := value, " "+value
	if strings.HasPrefix(value, "\n") {
		block = value
	}
	for _, key := range slices.Backward(s.missing) {
		flow, block = "{"+key+": "+flow+"}", "\n"+key+":"+strings.ReplaceAll(block, "\n", "\n  ")
	}
	switch isNull := s.node.Tag == "!!null"; {
	case !isNull && s.node.Kind != yaml.MappingNode:
		s.refuse()
	case isNull && s.node.Value != "":
		s.replace(flow)
	case len(s.missing) == 0:
		s.replace(block)
	case s.key == nil && s.node.Style&yaml.FlowStyle == 0:
		if len(s.text) == source.Start(s.text) || strings.HasSuffix(s.text, "\n") {
			block = block[1:]
		}
		s.d.Insert(s.file, len(s.text), block+"\n")
	default:
		s.prepend(flow[1:len(flow)-1], block[1:])
	}
}

// prepend makes an entry the first of the node, in whichever of two spellings suits it.
func (s setting) prepend(flow, block string) {
	if s.node.Style&yaml.FlowStyle != 0 {
		if len(s.node.Content) > 2 && s.node.Content[0].Value == "path" { // which stays first
			s.d.Insert(s.file, s.Offset(s.node.Content[2]), flow+", ")
		} else if len(s.node.Content) > 0 {
			s.d.Insert(s.file, s.Offset(s.node.Content[0]), flow+", ")
		} else {
			s.d.Insert(s.file, s.Offset(s.node)+1, flow)
		}
		return
	}
	indent := s.key.Column + 1
	if len(s.node.Content) > 0 {
		indent = s.node.Column - 1
	}
	s.d.Insert(s.file, source.Line(s.text, s.Offset(s.key)).End, strings.ReplaceAll("\n"+block, "\n", "\n"+strings.Repeat(" ", indent)))
}

// verify reads the file again, since aliases and the rarer forms of YAML can defeat an edit in place.
func (s setting) verify(value string) {
	now := openSetting(s.d, s.file, s.keys)
	if !now.isSet() || !slices.ContainsFunc(append(now.node.Content, now.node), func(n *yaml.Node) bool { return n.Value == value }) {
		s.refuse()
	}
}

func (s setting) refuse() {
	s.d.Fail("%s is not YAML that declog can edit; set %s by hand", s.file, strings.Join(s.keys, "."))
}

// settingText returns a value as YAML that may stand between brackets too.
func settingText(value string) string {
	if strings.ContainsAny(value, ",[]{}") {
		return quote(value, '"')
	}
	return Scalar(value)
}
