package goose

import (
	"errors"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/ncruces/go-sqlite3"
)

// The times in the query keep out the subagents of an earlier session with the same id.
const messagesQuery = `
	SELECT m.id, m.session_id, s.working_dir, m.role, m.content_json, m.metadata_json
	FROM sessions s JOIN messages m ON m.session_id = s.id
	WHERE m.id >= ?2 AND (s.id = ?1 OR s.parent_session_id = ?1 AND s.session_type = 'sub_agent'
		AND s.created_at >= (SELECT created_at FROM sessions WHERE id = ?1))
	ORDER BY m.id`

const (
	busyTimeout = time.Second
	idleTimeout = time.Minute
)

type message struct {
	id                                    int64
	session, cwd, role, content, metadata string
}

// open is the database while goose is at work. Opening it costs several times what a whole check may.
var open struct {
	sync.Mutex
	file  fs.FileInfo
	conn  *sqlite3.Conn
	query *sqlite3.Stmt
	idle  *time.Timer
}

// readMessages returns the messages of a session and its subagents, from an id on.
func readMessages(path, session string, from int64) ([]message, error) {
	file, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	open.Lock()
	defer open.Unlock()
	if open.conn == nil || !os.SameFile(file, open.file) {
		if err := connect(path, file); err != nil {
			return nil, err
		}
	}
	open.idle.Reset(idleTimeout)
	query := open.query
	if err := errors.Join(query.BindText(1, session), query.BindInt64(2, from)); err != nil {
		return nil, err
	}
	var messages []message
	for query.Step() {
		text := query.ColumnText
		messages = append(messages, message{query.ColumnInt64(0), text(1), text(2), text(3), text(4), text(5)})
	}
	return messages, query.Reset()
}

func connect(path string, file fs.FileInfo) error {
	disconnect()
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READONLY)
	if err != nil {
		return err
	}
	if err = conn.BusyTimeout(busyTimeout); err == nil {
		open.query, _, err = conn.Prepare(messagesQuery)
	}
	if err != nil {
		return errors.Join(err, conn.Close())
	}
	open.conn, open.file = conn, file
	open.idle = time.AfterFunc(idleTimeout, func() {
		open.Lock()
		defer open.Unlock()
		disconnect()
	})
	return nil
}

func disconnect() {
	if open.conn != nil {
		open.idle.Stop()
		_, _ = open.query.Close(), open.conn.Close() // Nothing was written, so nothing can be lost.
		open.conn = nil
	}
}
