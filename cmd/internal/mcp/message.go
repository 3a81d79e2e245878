package mcp

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"guard/ingest"
)

// JSON-RPC error codes.
const (
	codeParse    = -32700
	codeInvalid  = -32600
	codeInternal = -32603
	// codeRefused is outside the range that JSON-RPC and MCP reserve.
	codeRefused = 403
)

// maxLineBytes leaves room for the event that carries a message.
const maxLineBytes = ingest.MaxEventBytes - 1<<20

var errTooLong = fmt.Errorf("it is past the limit of %d MiB", maxLineBytes>>20)

// readLine returns the next line that is not blank, without the space around it.
// It skips over a line that is too long, and returns its start beside errTooLong.
func readLine(r *bufio.Reader) (string, error) {
	var chunks []string
	for size := 0; ; {
		chunk, err := r.ReadSlice('\n')
		if size += len(chunk); size <= maxLineBytes {
			chunks = append(chunks, string(chunk))
		}
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if size > maxLineBytes {
			return chunks[0], errTooLong
		}
		if line := strings.Trim(strings.Join(chunks, ""), " \t\r\n"); line != "" {
			return line, nil
		}
		if err != nil {
			return "", err
		}
		chunks, size = nil, 0
	}
}

// message is one line that every reader takes the same way.
type message struct {
	line                        string
	method                      string
	id, params, result, failure gjson.Result
}

// key tells ids apart as peers do: by value, not by spelling.
func key(id gjson.Result) string {
	if id.Type == gjson.Number {
		return strconv.FormatFloat(id.Num, 'f', -1, 64)
	}
	return `"` + id.Str
}

// usable reports whether a peer would answer under the same id. Some round a number.
func usable(id gjson.Result) bool {
	return id.Type == gjson.String || id.Type == gjson.Number && id.Num == math.Trunc(id.Num) && math.Abs(id.Num) <= 1<<53
}

// fault is why a line is not forwarded.
type fault struct {
	code int
	why  string
}

// parse reads a line. Beside a fault it returns what is legible all the same.
//
// The model's words are held to more than a server's, whose data may well
// have keys that differ only in case, or half a character.
func parse(line string, fromClient bool) (message, *fault) {
	m := message{line: line}
	problem := scan(line, fromClient)
	gjson.Parse(line).ForEach(func(name, value gjson.Result) bool {
		switch name.Str {
		case "id":
			if !m.id.Exists() {
				m.id = value
			}
		case "method":
			m.method = value.Str
			if value.Str == "" && problem == nil {
				problem = &fault{codeInvalid, "its method is not a name"}
			}
		case "params":
			m.params = value
		case "result":
			m.result = value
		case "error":
			m.failure = value
		}
		return true
	})
	if problem == nil && m.method != "" && m.id.Exists() && !usable(m.id) {
		problem = &fault{codeInvalid, "its id is neither a string nor a whole number"}
	}
	return m, problem
}

// scan checks that a line is exactly one JSON object, with no two keys that a reader could confuse.
func scan(line string, fromClient bool) *fault {
	// To some readers a carriage return ends the line.
	if strings.Contains(line, "\r") {
		return &fault{codeParse, "it has a carriage return within it"}
	}
	decoder := jsontext.NewDecoder(bytes.NewBufferString(line), jsontext.AllowInvalidUTF8(!fromClient))
	var keys []map[string]bool
	for {
		token, err := decoder.ReadToken()
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return &fault{codeInvalid, "it has the same key twice"}
		} else if err != nil {
			return &fault{codeParse, "it is not JSON"}
		}
		depth := decoder.StackDepth()
		if depth == 0 {
			break
		}
		within, position := decoder.StackIndex(depth)
		switch {
		case fromClient && depth > ingest.MaxNesting:
			return &fault{codeInvalid, fmt.Sprintf("it is past the nesting limit of %d", ingest.MaxNesting)}
		case position == 0:
			keys = append(keys[:depth-1], nil)
		case within == '{' && position%2 == 1 && (fromClient || depth <= 2):
			if problem := addKey(&keys[depth-1], token.String(), depth); problem != nil {
				return problem
			}
		}
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return &fault{codeParse, "it holds more than one JSON value"}
	}
	if line[0] != '{' {
		return &fault{codeInvalid, "it is not a single JSON object"}
	}
	return nil
}

// addKey refuses a key that a reader which ignores case would take for another.
func addKey(seen *map[string]bool, name string, depth int) *fault {
	folded := strings.ToLower(strings.ToUpper(name))
	if (*seen)[folded] {
		return &fault{codeInvalid, "it has two keys that differ only in case"}
	}
	if folded != name && protocolKey(folded, depth) {
		return &fault{codeInvalid, fmt.Sprintf("it spells the key %q as %q", folded, name)}
	}
	if *seen == nil {
		*seen = map[string]bool{}
	}
	(*seen)[folded] = true
	return nil
}

func protocolKey(name string, depth int) bool {
	switch name {
	case "id", "method", "params", "result", "error":
		return depth == 1
	case "name", "arguments", "uri", "tools":
		return depth == 2
	}
	return false
}
