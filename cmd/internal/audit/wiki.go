package audit

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"declog/analysis/leak"
	"declog/cmd/internal/project"
	"declog/index/config"
	"declog/index/markdown"
	"declog/index/record"
)

// readWiki reads the folder that the user named, or else wiki_path. It walks the disk, since a wiki
// is often a submodule or ignored. Only the user can send it outside the root.
func readWiki(p *project.Project, boundary *config.Boundary, named string) (*leak.Wiki, error) {
	wiki, base, dir, shown := new(leak.Wiki), p.Root, boundary.Wiki, ""
	switch {
	case named != "":
		base, dir, shown = named, ".", filepath.ToSlash(named)
		if inside := p.Rel(named); filepath.IsLocal(inside) {
			boundary.Wiki = inside
		}
	case dir == "":
		return wiki, nil
	case !filepath.IsLocal(dir) || !fs.ValidPath(dir):
		return wiki, fmt.Errorf("wiki_path %q is outside the workspace; name a checkout of it with --wiki", dir)
	}
	root, err := os.OpenRoot(base)
	if err != nil {
		return wiki, err
	}
	defer func() { _ = root.Close() }()
	return wiki, fs.WalkDir(root.FS(), dir, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.Type().IsRegular() || !record.IsMarkdown(file):
			return nil
		}
		if info, err := entry.Info(); err != nil || info.Size() > markdown.MaxSize {
			return err
		}
		text, err := root.ReadFile(file)
		wiki.Add(path.Join(shown, file), string(text))
		return err
	})
}
