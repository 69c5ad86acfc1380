package markdown

// ParseHeader returns a file's front matter, without parsing the rest.
func ParseHeader(text string) Header { return parseHeader(text) }
