package owner

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"guard/engine/settings"
	"guard/ingest/text"
)

// credentials are the values in [settings.CredentialsFile], by name. No error or log may quote one.
type credentials map[string]string

// readCredentials takes each value as it stands, since a password may hold what a shell would expand.
func readCredentials(home string) (credentials, error) {
	stored, err := os.ReadFile(filepath.Join(home, settings.CredentialsFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	values := credentials{}
	for line := range strings.Lines(text.Decode(stored)) {
		name, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		value = strings.TrimSpace(value)
		if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
			value = value[1:last]
		}
		values[strings.ToUpper(strings.TrimSpace(name))] = value
	}
	return values, nil
}

func (c credentials) need(name string) (string, error) {
	if c[name] == "" {
		return "", errors.New("add " + name + "=... to " + settings.CredentialsFile + " in Guard's state folder")
	}
	return c[name], nil
}
