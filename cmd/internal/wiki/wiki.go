// Package wiki validates a whole wiki against its typed schema, for a CI job.
package wiki

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"declog/index"
	"declog/index/config"
	"declog/index/schema"
)

// Validate checks the wiki in a folder. schemaFile may be empty, for the wiki's own.
// Every file that fits the patterns counts, whatever ignore files and configuration say.
func Validate(dir, schemaFile string) (*Report, error) {
	files, err := list(dir)
	if err != nil {
		return nil, err
	}
	wiki, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	s, err := wiki.loadSchema(schemaFile)
	if err != nil {
		return nil, fmt.Errorf("the schema cannot be used: %w", err)
	}
	for _, t := range schema.WikiTypes {
		if fault := s.Lacks(t); fault != nil && len(files[t]) > 0 {
			return nil, fmt.Errorf("the schema cannot be used: %w", fault)
		}
	}
	return newReport(s, files, wiki.read), nil
}

// list returns the files of each type, from the wiki's folder. Unlike a glob, it fails on a
// folder that it cannot read, since a wiki must not pass unseen.
func list(dir string) (map[schema.Type][]string, error) {
	projects, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("--wiki-path must be a folder: %w", err)
	}
	files := map[schema.Type][]string{}
	for _, project := range projects {
		for _, t := range schema.WikiTypes {
			folder := path.Join(project.Name(), path.Base(path.Dir(t.Glob())))
			entries, err := os.ReadDir(filepath.Join(dir, folder))
			if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
				return nil, err
			}
			for _, entry := range entries {
				file := path.Join(folder, entry.Name())
				if _, found := schema.Place(file); found == t && !entry.IsDir() {
					files[t] = append(files[t], file)
				}
			}
		}
	}
	return files, nil
}

// A folder is one that the user named, in its root: the enclosing git repository, else itself.
type folder struct {
	root index.Snapshot
	path string // from the root
}

func openFolder(dir string) (folder, error) {
	abs, err := resolve(dir)
	if err != nil {
		return folder{}, err
	}
	root, _ := index.FindRoot(abs)
	rel, err := filepath.Rel(root, abs)
	return folder{index.New(index.Options{Root: root}).Snapshot(), filepath.ToSlash(rel)}, err
}

func resolve(typed string) (string, error) {
	abs, err := filepath.Abs(typed)
	if err != nil {
		return "", err
	}
	if abs, err = filepath.EvalSymlinks(abs); errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s does not exist", typed)
	}
	return abs, err
}

func (f folder) read(file string) (string, error) {
	return f.root.ConfinedText(path.Join(f.path, file))
}

// loadSchema loads the wiki's own schema, or one that the user named, which may bring a root of its own.
func (f folder) loadSchema(named string) (*schema.Schema, error) {
	file := path.Join(f.path, config.WikiSchema)
	if named != "" {
		abs, err := resolve(named)
		if err != nil {
			return nil, err
		}
		if rel, err := filepath.Rel(f.root.Root(), abs); err == nil && filepath.IsLocal(rel) {
			file = filepath.ToSlash(rel)
		} else if f, err = openFolder(filepath.Dir(abs)); err != nil {
			return nil, err
		} else {
			file = path.Join(f.path, filepath.Base(abs))
		}
	}
	s, fault := schema.Load(schema.Source{Path: file, Typed: true}, f.root.ConfinedText)
	if fault != nil {
		return nil, fault
	}
	return s, nil
}
