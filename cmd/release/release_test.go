package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"reflect"
	"strings"
	"testing"
)

var (
	packed   = []file{{"declog", 0o755, []byte("\x7fELF")}, {"completions/_declog", 0o644, []byte("#compdef")}}
	unpacked = []file{{"v1/declog", 0o755, []byte("\x7fELF")}, {"v1/completions/_declog", 0o644, []byte("#compdef")}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTarKeepsNamesModesAndContent(t *testing.T) {
	archive := tar.NewReader(must(gzip.NewReader(bytes.NewReader(must(tarGzip("v1", packed))))))
	var got []file
	for header, err := archive.Next(); err == nil; header, err = archive.Next() {
		got = append(got, file{header.Name, fs.FileMode(header.Mode), must(io.ReadAll(archive))})
	}
	if !reflect.DeepEqual(got, unpacked) {
		t.Errorf("got %v, want %v", got, unpacked)
	}
}

func TestZipKeepsNamesModesAndContent(t *testing.T) {
	archive := must(zipDeflate("v1", packed))
	var got []file
	for _, f := range must(zip.NewReader(bytes.NewReader(archive), int64(len(archive)))).File {
		got = append(got, file{f.Name, f.Mode(), must(io.ReadAll(must(f.Open())))})
	}
	if !reflect.DeepEqual(got, unpacked) {
		t.Errorf("got %v, want %v", got, unpacked)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for _, test := range []struct{ version, platform, want string }{
		{"v1", "plan9/386", `"plan9/386" is not one of darwin/amd64`},
		{"v1 beta", "linux/amd64", "is not a version"},
		{"../v1", "linux/amd64", "is not a version"},
		{"v1", "linux/amd64", "run this from the root"},
	} {
		if err := release(test.version, t.TempDir(), []string{test.platform}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("release(%q, %q) = %v, want %q", test.version, test.platform, err, test.want)
		}
	}
}
