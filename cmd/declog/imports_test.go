package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestDataFlowsOneWay(t *testing.T) {
	layers := []string{"index", "analysis", "lsp", "cmd"}
	layerOf := func(pkg string) int { return slices.Index(layers, strings.Split(pkg+"/", "/")[1]) }
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "declog/...").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		fields := strings.Fields(line)
		for _, imported := range fields[1:] {
			upward := strings.HasPrefix(imported, "declog/") && layerOf(imported) > layerOf(fields[0])
			doesIO := layerOf(fields[0]) == 1 && slices.Contains([]string{"os", "os/exec", "net", "net/http"}, imported)
			if upward || doesIO {
				t.Errorf("%s must not import %s", fields[0], imported)
			}
		}
	}
}
