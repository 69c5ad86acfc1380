// Package mermaid draws untrusted diagrams with mmdc, Mermaid's own command.
package mermaid

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// patience bounds the drawing of one diagram, with the start of a browser.
const patience = time.Minute

// A Command is the path of mmdc.
type Command string

// Find returns the mmdc on the PATH.
func Find() (Command, error) {
	path, err := exec.LookPath("mmdc")
	if err != nil {
		return "", errors.New("mmdc is not on the PATH; `npm install -g @mermaid-js/mermaid-cli` installs it")
	}
	return Command(path), nil
}

// Draw returns a diagram as SVG. Unlike a screenshot, that cannot show a local file that the diagram names.
func (c Command) Draw(ctx context.Context, diagram string) (string, error) {
	dir, err := os.MkdirTemp("", "declog-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	for name, content := range map[string][]byte{
		"diagram.mmd":  []byte(diagram),
		"browser.json": browserOptions(dir),
		// Puppeteer would otherwise look for its settings, which may be a script, in each folder above.
		".puppeteerrc.json": []byte("{}"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return "", err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, string(c), "--quiet", "--input", "diagram.mmd", "--output", "diagram.svg", "--puppeteerConfigFile", "browser.json")
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	if out, err := cmd.CombinedOutput(); err != nil {
		if ctx.Err() != nil {
			return "", errors.New("mmdc ran out of time")
		}
		cause, _, _ := strings.Cut(strings.TrimSpace(string(out[max(strings.Index(string(out), "Error: "), 0):])), "\n")
		return "", fmt.Errorf("mmdc: %.200s", cmp.Or(strings.TrimRight(cause, ":\r"), err.Error()))
	}
	svg, err := os.ReadFile(filepath.Join(dir, "diagram.svg"))
	return string(svg), err
}

// browserOptions returns how Puppeteer is to start a browser that reaches no host, by name or by number.
func browserOptions(dir string) []byte {
	args := []string{"--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium has none for root, and does not start without this
	}
	// Over a pipe, the browser opens no port, and ends when mmdc does.
	options, _ := json.Marshal(map[string]any{"args": args, "pipe": true, "userDataDir": filepath.Join(dir, "profile")})
	return options
}
