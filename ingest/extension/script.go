package extension

import (
	"bytes"
	_ "embed"
	"encoding/json"
)

//go:embed client.js
var client []byte

const (
	hookPrefix  = "export const HOOK = "
	defaultHook = hookPrefix + `["guard-hook"];`
	// clientImport ends the one line with which an extension imports the client.
	clientImport = `/extension/client.js";`
)

// Bundle makes one file of an extension and client.js, which starts the hook with argv.
func Bundle(source []byte, argv []string) []byte {
	var out []byte
	for line := range bytes.Lines(source) {
		if bytes.HasSuffix(bytes.TrimSpace(line), []byte(clientImport)) && bytes.HasPrefix(line, []byte("import ")) {
			line = bytes.Replace(client, []byte(defaultHook), HookLine(argv), 1)
		}
		out = append(out, line...)
	}
	return out
}

// HookLine is the JavaScript statement that tells an extension how to start the hook.
func HookLine(argv []string) []byte {
	list, _ := json.Marshal(argv) // A list of strings always has a JSON form.
	return []byte(hookPrefix + string(list) + ";")
}

// HookOf returns the command line with which an installed extension starts the hook, or nil.
func HookOf(script []byte) []string {
	_, rest, _ := bytes.Cut(script, []byte(hookPrefix))
	var argv []string
	if json.NewDecoder(bytes.NewReader(rest)).Decode(&argv) != nil || len(argv) == 0 {
		return nil
	}
	return argv
}
