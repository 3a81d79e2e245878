package layers

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"guard/engine/internal/watch"
	"guard/engine/settings"
	"guard/rego"
)

// source is a settings file or a policy folder, with its last good content.
type source struct {
	watch.Tree
	// keptAt is the file that holds the last good content across restarts.
	keptAt string
	places *Places
	// required makes an error of a folder that is absent or empty.
	required bool
	// files is the current content, and good the content in force.
	files, good map[string]string
	err         error
}

func (l *Loader) newSource(root, within string) *source {
	name := sha256.Sum256([]byte(root))
	return &source{
		Tree:   watch.Tree{Root: root, Accept: rego.IsSource, Within: within},
		keptAt: filepath.Join(l.places.Home, "kept", fmt.Sprintf("%x.json", name[:8])),
		places: &l.places,
	}
}

func (s *source) layer(name string, files map[string]string) rego.Layer {
	return rego.Layer{Name: name, Origin: s.Root, Files: files}
}

// part is a policy folder's place in the policy.
func (s *source) part(name string) part {
	return part{s.layer(name, s.files), func(accept func(rego.Layer) error) []string {
		return s.use(func(files map[string]string) error { return accept(s.layer(name, files)) })
	}}
}

// refresh reports whether the content has changed.
func (s *source) refresh() bool {
	if !s.Changed() {
		return false
	}
	files, err := s.Read()
	if err == nil && s.required && len(files) == 0 {
		err = fmt.Errorf("there is no policy in %s", s.Root)
	}
	changed := s.files == nil || !maps.Equal(files, s.files) || fmt.Sprint(err) != fmt.Sprint(s.err)
	s.files, s.err = files, err
	return changed
}

// use hands accept the current content or, if that fails, the last good one. It returns warnings.
func (s *source) use(accept func(files map[string]string) error) []string {
	err := s.err
	if err == nil {
		err = accept(s.files)
	}
	if s.good = nil; err == nil {
		s.good = s.files
		return s.keep()
	}
	var kept map[string]string
	if stored, _ := os.ReadFile(s.keptAt); json.Unmarshal(stored, &kept) == nil && accept(kept) == nil {
		s.good = kept
		return []string{fmt.Sprintf("%v\nThe last good version of %s stays in force.", err, s.Root)}
	}
	return []string{fmt.Sprintf("%v\n%s is not in force until this is mended.", err, s.Root)}
}

func (s *source) keep() (warnings []string) {
	content, _ := json.Marshal(s.files) // Strings always encode.
	stored, err := os.ReadFile(s.keptAt)
	switch {
	case s.places.ReadOnly, bytes.Equal(stored, content), err != nil && len(s.files) == 0:
		return nil
	case len(s.files) == 0:
		err = os.Remove(s.keptAt)
	default:
		err = s.places.write(s.keptAt, content)
	}
	if err != nil {
		warnings = []string{fmt.Sprintf("cannot keep a good copy of %s: %v", s.Root, err)}
	}
	return warnings
}

// settings returns nil if there is no good version.
func (s *source) settings() (file *settings.File, warnings []string) {
	warnings = s.use(func(files map[string]string) (err error) {
		if file, err = settings.Parse(s.Root, files["."]); err == nil {
			file.Locate(s.places.UserHome)
		}
		return err
	})
	return file, warnings
}
