package mcp

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// pin is one definition of a tool: a digest of each part that the model or the user reads.
type pin struct {
	Tool  string            `json:"tool"`
	Parts map[string]string `json:"parts"`
}

func newPin(tool gjson.Result) pin {
	p := pin{Tool: tool.Get("name").Str, Parts: map[string]string{}}
	for _, part := range []string{"title", "description", "inputSchema", "outputSchema", "annotations"} {
		p.Parts[part] = digest(canonical(tool.Get(part)))
	}
	return p
}

// pins remembers the definitions of a server's tools that were seen first, or accepted since.
// Its file has one a line and only grows, so proxies share it without a lock.
type pins struct {
	file string
	warn func(error)

	mu       sync.Mutex
	accepted map[string][]pin
	listed   map[string]pin
}

func newPins(home, server string, warn func(error)) *pins {
	file := filepath.Join(home, "mcp", url.PathEscape(server)+".jsonl")
	return &pins{file: file, warn: warn, accepted: map[string][]pin{}, listed: map[string]pin{}}
}

// see takes note of a page of the server's list of tools.
func (ps *pins) see(tools []gjson.Result) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.load()
	page := map[string]bool{}
	for _, tool := range tools {
		p := newPin(tool)
		if len(ps.accepted[p.Tool]) == 0 {
			ps.add(p)
		}
		// Of two tools with one name, the familiar one must not hide the other.
		if !page[p.Tool] || !ps.knows(p) {
			ps.listed[p.Tool] = p
		}
		page[p.Tool] = true
	}
}

// current returns a tool's definition as last listed, and in words what is new about it, or "".
func (ps *pins) current(tool string) (_ pin, revised string) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p, listed := ps.listed[tool]
	if !listed || ps.knows(p) {
		return p, ""
	}
	last := ps.accepted[tool][len(ps.accepted[tool])-1]
	changed := slices.DeleteFunc(slices.Sorted(maps.Keys(p.Parts)), func(part string) bool { return p.Parts[part] == last.Parts[part] })
	// The digest keeps an approval from covering a further change.
	return p, fmt.Sprintf("%s (now %.8s)", strings.Join(changed, ", "), digest(fmt.Sprint(p.Parts)))
}

// accept pins a definition. That of a tool which was never listed is empty.
func (ps *pins) accept(p pin) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if p.Parts != nil && !ps.knows(p) {
		ps.add(p)
	}
}

func (ps *pins) knows(p pin) bool {
	return slices.ContainsFunc(ps.accepted[p.Tool], func(known pin) bool { return maps.Equal(known.Parts, p.Parts) })
}

func (ps *pins) load() {
	data, err := os.ReadFile(ps.file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		ps.warn(fmt.Errorf("earlier changes of tools will go unnoticed: %w", err))
	}
	for line := range strings.Lines(string(data)) {
		var p pin
		if json.Unmarshal([]byte(line), &p) == nil && !ps.knows(p) {
			ps.accepted[p.Tool] = append(ps.accepted[p.Tool], p)
		}
	}
}

func (ps *pins) add(p pin) {
	ps.accepted[p.Tool] = append(ps.accepted[p.Tool], p)
	if err := ps.save(p); err != nil {
		ps.warn(fmt.Errorf("the tool %q is pinned for this run only: %w", p.Tool, err))
	}
}

func (ps *pins) save(p pin) error {
	if err := os.MkdirAll(filepath.Dir(ps.file), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(ps.file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(p), file.Close())
}
