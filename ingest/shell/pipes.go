package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	stdin = iota
	stdout
	stderr
)

// pipe is what a file descriptor leads to. Nil is /dev/null.
type pipe struct {
	// shown says that the model sees what is written.
	shown  bool
	chunks []value
	// from holds the sources of all that any way has written.
	from []string
}

func pipeOf(v value) *pipe { return &pipe{chunks: []value{v}} }

// unread returns how much text is left to read.
func (p *pipe) unread() (size int) {
	if p != nil {
		for _, chunk := range p.chunks {
			size += len(chunk.text)
		}
	}
	return size
}

// content returns what has been written to a pipe, and leaves it there.
func (in *interp) content(p *pipe) value {
	if p == nil {
		return value{}
	}
	if len(p.chunks) > 1 || p.from != nil {
		all := concat(p.chunks...)
		in.spend(len(all.text))
		all.from = union(all.from, distinct(p.from))
		if len(all.text) > maxValueBytes {
			all = in.blur(all)
		}
		p.chunks, p.from = []value{all}, nil
	}
	return concat(p.chunks...)
}

// input returns standard input.
func (in *interp) input() value { return in.content(in.fds[stdin]) }

// print writes to standard output.
func (in *interp) print(v value) { in.writeTo(in.fds[stdout], v) }

func (in *interp) writeTo(p *pipe, v value) {
	switch {
	case p == nil:
	case p.shown:
		in.show(in.sources(v))
	case in.spend(len(v.text)):
		p.chunks = append(p.chunks, v)
		if in.doubt > 0 {
			p.from = append(p.from, in.sources(v)...)
		}
	}
}

// captured reports whether the text of standard output matters, and not only its sources.
func (in *interp) captured() bool { return in.fds[stdout] != nil && !in.fds[stdout].shown }

// closeFrom finishes what has been opened since there were so many closers.
func (in *interp) closeFrom(open int) {
	closers := slices.Clone(in.closers[open:])
	in.closers = in.closers[:open]
	for _, finish := range closers {
		finish()
	}
}

// onClose runs finish when the current statement ends, at the current place.
func (in *interp) onClose(finish func()) {
	at := in.place
	in.closers = append(in.closers, func() { in.at(at, finish) })
}

func (in *interp) at(p place, body func()) {
	outer := in.place
	in.place = p
	body()
	in.place = outer
}

// descriptor folds the numbers past 9 onto those that scripts are free to use.
func (in *interp) descriptor(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	if n >= len(in.fds) {
		n = len(in.fds) - 1 - n%(len(in.fds)-stderr-1)
	}
	return n, err == nil && n >= 0
}

// device returns the pipe that a path such as /dev/stdout names.
func (in *interp) device(path string) (*pipe, bool) {
	if !strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/proc/self/fd/") {
		return nil, false
	}
	switch path {
	case "/dev/null":
		return nil, true
	case "/dev/stdin":
		return in.fds[stdin], true
	case "/dev/stdout":
		return in.fds[stdout], true
	case "/dev/stderr":
		return in.fds[stderr], true
	case "/dev/tty":
		return &in.terminal, true
	}
	if p, ok := in.devices[path]; ok {
		return p, true
	}
	if _, number, ok := strings.Cut(path, "/fd/"); ok {
		if fd, ok := in.descriptor(number); ok {
			return in.fds[fd], true
		}
	}
	return nil, false
}

// processSubstitution returns the path of a pipe from or to some commands.
func (in *interp) processSubstitution(s *syntax.ProcSubst) value {
	p := &pipe{}
	if s.Op == syntax.CmdOut {
		fds := in.fds
		in.onClose(func() {
			outer := in.fds
			in.fds = fds
			in.fds[stdin] = p
			output := in.capture(s.Stmts)
			in.print(output)
			in.fds = outer
		})
	} else {
		p = pipeOf(in.capture(s.Stmts))
	}
	if in.devices == nil {
		in.devices = map[string]*pipe{}
	}
	const firstFree = 63
	path := "/dev/fd/" + strconv.Itoa(firstFree+len(in.devices))
	in.devices[path] = p
	return value{text: path}
}
