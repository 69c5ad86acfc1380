package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

const mainPackage = "declog/cmd/declog"

// build returns the binary for a platform.
func build(version, goos, goarch string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "declog-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "declog")
	if _, err := output(goFor(goos, goarch, "build", "-ldflags=-s -w -X main.version="+version, "-o", binary, mainPackage)); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// companions returns the files that go beside every binary.
func companions() ([]file, error) {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return nil, fmt.Errorf("%w; run this from the root of the repository", err)
	}
	files := []file{{"README.md", 0o644, readme}}
	for _, shell := range []struct{ name, file string }{
		{"bash", "declog.bash"}, {"fish", "declog.fish"}, {"powershell", "declog.ps1"}, {"zsh", "_declog"},
	} {
		script, err := output(goFor(runtime.GOOS, runtime.GOARCH, "run", mainPackage, "completion", shell.name))
		if err != nil {
			return nil, err
		}
		files = append(files, file{"completions/" + shell.file, 0o644, script})
	}
	return files, nil
}

func goFor(goos, goarch, verb string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", append([]string{verb, "-trimpath"}, args...)...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	return cmd
}

func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", cmd.Args[0], cmd.Args[1], err)
	}
	return out, nil
}
