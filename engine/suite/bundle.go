package suite

import (
	"embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"guard/bundles"
	"guard/rego"
	"guard/rego/archive"
)

//go:embed all:template
var template embed.FS

// Init starts a bundle in a folder: a rule, a label, their tests and a CI file. A folder that already
// holds policy only gets its copy of the shipped library renewed. No file of the user's is replaced.
func Init(folder string) (started bool, err error) {
	existing, err := Read(folder)
	if started = errors.Is(err, fs.ErrNotExist) || err == nil && len(existing.Layers) == 0; started {
		err = copyTemplate(folder)
	}
	if err != nil {
		return false, err
	}
	files := rego.Library()
	files["schemas/input.json"] = string(bundles.InputSchema)
	library := filepath.Join(folder, archive.LibraryFolder)
	err = os.RemoveAll(library)
	for name, content := range files {
		err = errors.Join(err, create(filepath.Join(library, name), []byte(content)))
	}
	return started, err
}

func copyTemplate(folder string) error {
	files, err := fs.Sub(template, "template")
	if err != nil {
		return err
	}
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return create(filepath.Join(folder, name), content)
	})
}

// create leaves a file that exists as it is.
func create(path string, content []byte) error {
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
