package install

import (
	"bytes"
	"encoding/json"
)

// An edit is Guard's part in one file. Both functions map the file's content to its new content,
// where nil is a file that does not exist.
type edit struct {
	path        string
	add, remove func(content []byte) ([]byte, error)
	// shared says that the file is the user's, so it gets a backup.
	shared bool
	// unwanted says that installing, too, removes Guard's part.
	unwanted bool
	// manual says how to make or undo the edit by hand, where showing Guard's entries would not.
	manual string
}

// ownFile is a file that holds nothing but Guard.
func ownFile(path string, content []byte) edit {
	return edit{
		path:   path,
		add:    func([]byte) ([]byte, error) { return content, nil },
		remove: func([]byte) ([]byte, error) { return nil, nil },
	}
}

// ownJSON is an [ownFile] of JSON.
func ownJSON(path string, value any) edit {
	return ownFile(path, append(marshal(value, "", "  "), '\n'))
}

func marshal(value any, prefix, indent string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // The values are this package's own literals.
	}
	return bytes.TrimSpace(out.Bytes())
}
