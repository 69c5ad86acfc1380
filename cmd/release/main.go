// Release builds declog's archives for every platform, with their checksums:
//
//	go run ./cmd/release [-version VERSION] [-out DIR] [OS/ARCH...]
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

var platforms = []string{"darwin/amd64", "darwin/arm64", "linux/amd64", "linux/arm64", "windows/amd64", "windows/arm64"}

// A version becomes part of file names and of the linker's flags.
var validVersion = regexp.MustCompile(`^\w[\w.+-]*$`)

func main() {
	version := flag.String("version", "", "the version to stamp in; by default, what git describes")
	out := flag.String("out", "dist", "the folder to write to")
	flag.Parse()
	chosen := flag.Args()
	if len(chosen) == 0 {
		chosen = platforms
	}
	if err := release(*version, *out, chosen); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version, out string, chosen []string) error {
	for _, platform := range chosen {
		if !slices.Contains(platforms, platform) {
			return fmt.Errorf("%q is not one of %s", platform, strings.Join(platforms, ", "))
		}
	}
	if version == "" {
		described, err := output(exec.Command("git", "describe", "--tags", "--always", "--dirty"))
		if err != nil {
			return fmt.Errorf("%w; name the version with -version", err)
		}
		version = strings.TrimSpace(string(described))
	}
	if !validVersion.MatchString(version) {
		return fmt.Errorf("%q is not a version such as v1.2.0", version)
	}
	common, err := companions()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}

	var checksums []byte
	for _, platform := range chosen {
		name, archive, err := pack(version, platform, common)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := write(filepath.Join(out, name), archive); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return write(filepath.Join(out, "checksums.txt"), checksums)
}

// pack builds the archive of one platform.
func pack(version, platform string, common []file) (name string, archive []byte, err error) {
	goos, goarch, _ := strings.Cut(platform, "/")
	binary, extension, compress := "declog", ".tar.gz", tarGzip
	if goos == "windows" {
		binary, extension, compress = "declog.exe", ".zip", zipDeflate
	}
	program, err := build(version, goos, goarch)
	if err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{"declog", version, goos, goarch}, "_")
	archive, err = compress(folder, append([]file{{binary, 0o755, program}}, common...))
	return folder + extension, archive, err
}

func write(path string, content []byte) error {
	if err := os.WriteFile(path, content, 0o666); err != nil {
		return err
	}
	fmt.Println(path)
	return nil
}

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
