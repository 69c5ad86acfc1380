package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func goList(t *testing.T, format string, patterns ...string) (packages [][]string) {
	out, err := exec.Command("go", append([]string{"list", "-f", format}, patterns...)...).Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list: %v", err)
	}
	for line := range strings.Lines(string(out)) {
		packages = append(packages, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return packages
}

func TestDataFlowsOneWay(t *testing.T) {
	layers := []string{"index", "analysis", "lsp", "cmd"}
	layerOf := func(pkg string) int { return slices.Index(layers, strings.Split(pkg+"/", "/")[1]) }
	for _, fields := range goList(t, `{{.ImportPath}}{{range .Imports}}{{"\t"}}{{.}}{{end}}`, "declog/...") {
		for _, imported := range fields[1:] {
			if strings.HasPrefix(imported, "declog/") && layerOf(imported) > layerOf(fields[0]) {
				t.Errorf("%s must not import %s", fields[0], imported)
			}
		}
	}
}

func TestOnlyTheEdgesTouchFilesAndProcesses(t *testing.T) {
	edges := []string{"declog/index/internal/files", "declog/index/watch", "declog/index/git"}
	touches := regexp.MustCompile(`^(?:os|exec|syscall|unix|ioutil|net|http)\.[A-Z]\w*|^filepath\.(?:Abs|EvalSymlinks|Glob|Walk\w*)|^doublestar\.\w*Glob\w*`)
	for _, fields := range goList(t, `{{.ImportPath}}{{range .GoFiles}}{{"\t"}}{{$.Dir}}/{{.}}{{end}}`, "declog/index/...", "declog/analysis/...") {
		if slices.Contains(edges, fields[0]) {
			continue
		}
		for _, file := range fields[1:] {
			tree, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for _, spec := range tree.Imports {
				if imported, _ := strconv.Unquote(spec.Path.Value); slices.Contains(edges[1:], imported) || spec.Name != nil && !strings.Contains(imported, ".") {
					t.Errorf("%s must not import %s, or not under another name", file, imported)
				}
			}
			for node := range ast.Preorder(tree) {
				if selector, ok := node.(*ast.SelectorExpr); ok {
					name := types.ExprString(selector)
					if touches.MatchString(name) && (name != "os.Getenv" || fields[0] != "declog/index/config") {
						t.Errorf("%s uses %s; read through the file source", file, name)
					}
				}
			}
		}
	}
}
