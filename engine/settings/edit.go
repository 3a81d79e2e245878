package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"
	"go.yaml.in/yaml/v3"

	"guard/ingest/text"
)

// AddExceptions appends exceptions to a settings file, and keeps its comments.
// It leaves the file alone if that cannot be read, or could not be afterwards.
func AddExceptions(path string, exceptions []Exception) error {
	stored, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	source := plainSpaces(text.Decode(stored))
	before, err := Parse(path, source)
	if err != nil {
		return fmt.Errorf("%w; mend that first", err)
	}
	exceptions = slices.DeleteFunc(slices.Clone(exceptions), func(added Exception) bool { return slices.Contains(before.Settings.Exceptions, added) })
	if source, err = withExceptions(source, exceptions); err != nil {
		return err
	}
	if _, err := Parse(path, source); err != nil {
		return err
	}
	// A file that is a link into the user's dotfiles stays one.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return renameio.WriteFile(path, []byte(source), 0o600)
}

func withExceptions(source string, exceptions []Exception) (string, error) {
	var document, added yaml.Node
	if err := errors.Join(yaml.Unmarshal([]byte(source), &document), added.Encode(exceptions)); err != nil {
		return "", err
	}
	var out strings.Builder
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		// The parser keeps nothing of a file that has only comments.
		out.WriteString(strings.TrimLeft(strings.TrimRight(source, "\n")+"\n", "\n"))
		document = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{Kind: yaml.MappingNode}}}
	}
	list := valueUnder(document.Content[0], "exceptions")
	list.Kind, list.Tag, list.Value, list.Content = yaml.SequenceNode, "", "", append(list.Content, added.Content...)
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&document), encoder.Close())
	return out.String(), err
}

// valueUnder adds the key if the mapping lacks it.
func valueUnder(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if folded(pair[0].Value) == folded(key) {
			return pair[1]
		}
	}
	value := &yaml.Node{}
	mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
	return value
}
