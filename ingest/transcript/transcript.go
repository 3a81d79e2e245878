// Package transcript helps an [ingest.Historian] read an agent's own record of a conversation.
package transcript

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc64"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"guard/ingest"
	"guard/ingest/payload"
	"guard/ingest/text"
)

// PromptID identifies a prompt by its text and by what tells it from others with that text.
func PromptID(scope, prompt string) string {
	return scope + ":" + strconv.FormatUint(crc64.Checksum([]byte(prompt), crc64.MakeTable(crc64.ISO)), 36)
}

// Log collects events in the order in which the model saw them.
//
// It holds a call back until its result is recorded. Agents record a call before
// they check it, and one that still waits for its verdict is not history yet.
type Log struct {
	Events   []ingest.Event
	Warnings []string
	waiting  []waitingCall
}

type waitingCall struct {
	event ingest.Event
	row   int64
}

// Prompt adds a prompt. The event names its conversation and folder.
func (l *Log) Prompt(event ingest.Event, prompt ingest.Prompt) {
	event.Kind, event.Prompt = ingest.KindPrompt, prompt
	l.Events = append(l.Events, event)
}

// Call notes a call, and the position of the row that holds it.
func (l *Log) Call(event ingest.Event, call ingest.Call, row int64) {
	event.Kind, event.Call = ingest.KindCall, call
	l.waiting = append(l.waiting, waitingCall{event, row})
}

// Result adds a result, right after its call. The call carries the result too, so that a refused one can be left out.
func (l *Log) Result(event ingest.Event, id string, result ingest.Result) {
	event.Call.ID, event.Result = id, result
	if i := slices.IndexFunc(l.waiting, func(w waitingCall) bool { return w.event.Call.ID == id }); i >= 0 {
		event = l.waiting[i].event
		event.Result = result
		l.waiting = slices.Delete(l.waiting, i, i+1)
		l.Events = append(l.Events, event)
	}
	event.Kind = ingest.KindResult
	l.Events = append(l.Events, event)
}

// Flush adds the calls that will never get a result.
func (l *Log) Flush() {
	for _, call := range l.waiting {
		l.Events = append(l.Events, call.event)
	}
	l.waiting = nil
}

// Resume is where to read on from: at the first call that still waits, else at end.
func (l *Log) Resume(end int64) int64 {
	if len(l.waiting) > 0 {
		return l.waiting[0].row
	}
	return end
}

// Warn notes that a part of the record could not be read.
func (l *Log) Warn(where string, err error) {
	const enough = 20
	if len(l.Warnings) < enough {
		l.Warnings = append(l.Warnings, fmt.Sprintf("skipped %s: %v", where, err))
	}
}

// Position says how far a file has been read.
type Position struct {
	// Offset is where the next read starts, and Size how long the file was at the last.
	Offset, Size int64
}

// ParsePosition reads what [Position.String] wrote. Anything else is the start.
func ParsePosition(s string) Position {
	first, second, _ := strings.Cut(s, "-")
	offset, _ := strconv.ParseInt(first, 10, 64)
	size, _ := strconv.ParseInt(second, 10, 64)
	return Position{offset, size}
}

func (p Position) String() string {
	return strconv.FormatInt(p.Offset, 10) + "-" + strconv.FormatInt(p.Size, 10)
}

// Read passes each new row of a JSON Lines file, with its offset, to visit.
// A file that has not grown, or does not exist yet, costs one stat.
func (l *Log) Read(path string, from Position, visit func(row payload.Object, offset int64) error) Position {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && (info.Size() == from.Size || !info.Mode().IsRegular()) {
		return from
	}
	file, err := os.Open(path)
	if err != nil {
		l.Warn(path, err)
		return from
	}
	defer file.Close()
	if info == nil || info.Size() < from.Size {
		from = Position{} // The agent has rewritten the file.
	}
	rows := bufio.NewReader(io.NewSectionReader(file, from.Offset, 1<<62))
	if mark, _ := rows.Peek(2); !text.IsUTF16(mark) {
		return l.readRows(path, rows, from.Offset, visit)
	}
	// No agent writes UTF-16, so this is a copy that somebody saved, and is read whole.
	saved, err := io.ReadAll(rows)
	if err != nil {
		l.Warn(path, err)
	}
	l.readRows(path, bufio.NewReader(strings.NewReader(text.Decode(saved))), 0, visit)
	return Position{Size: int64(len(saved))}
}

func (l *Log) readRows(path string, rows *bufio.Reader, offset int64, visit func(payload.Object, int64) error) Position {
	for {
		line, readErr := rows.ReadBytes('\n')
		end := offset + int64(len(line))
		row, err := payload.Parse(line)
		if err == nil {
			err = visit(row, offset)
			offset = end
		}
		if readErr != nil {
			// A last row that is cut off is still being written, and is read again.
			return Position{l.Resume(offset), end}
		}
		if err != nil && strings.TrimSpace(string(line)) != "" {
			l.Warn(fmt.Sprintf("the row at byte %d of %s", end-int64(len(line)), path), err)
		}
		offset = end
	}
}
