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
	// own is the whole content of a file that holds nothing but Guard.
	own []byte
	// unwanted says that installing, too, removes Guard's part.
	unwanted bool
	// manual says how to make or undo the edit by hand, where showing Guard's entries would not.
	manual string
}

// ownFile is a file that holds nothing but Guard.
func ownFile(path string, content []byte) edit {
	return edit{
		path:   path,
		own:    content,
		add:    func([]byte) ([]byte, error) { return content, nil },
		remove: func([]byte) ([]byte, error) { return nil, nil },
	}
}

// foreign returns a file of somebody else's that stands where the edits would put one of Guard's own, or "".
// The files count as one: if any is Guard's, the others are its old or damaged versions.
func foreign(edits []edit) (path string) {
	for _, e := range edits {
		content, _ := read(e.path)
		if e.own == nil || len(bytes.TrimSpace(content)) == 0 {
			continue
		}
		if bytes.Equal(content, e.own) || bytes.Contains(content, []byte("guard-hook")) {
			return ""
		}
		path = e.path
	}
	return path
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
