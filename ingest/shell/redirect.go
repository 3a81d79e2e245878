package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"guard/ingest"
)

func (in *interp) redirect(r *syntax.Redirect) {
	fd := stdout
	if strings.HasPrefix(r.Op.String(), "<") {
		fd = stdin
	}
	if r.N != nil {
		number := r.N.Value
		if name, named := strings.CutPrefix(number, "{"); named {
			number = "10"
			in.assign(strings.TrimSuffix(name, "}"), value{text: number})
		}
		fd, _ = in.descriptor(number)
	}
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		in.fds[fd] = pipeOf(in.hereDocument(r))
		return
	case syntax.WordHdoc:
		in.fds[fd] = pipeOf(concat(in.word(r.Word), value{text: "\n"}))
		return
	}
	segments := in.expand([]*syntax.Word{r.Word})
	var opened []*pipe
	in.withFields(segments, func(targets []value) status {
		for _, target := range targets {
			opened = append(opened, in.open(r.Op, target))
		}
		return either
	})
	in.fds[fd] = in.bundle(opened, fd == stdin)
	isFile := len(segments) > 0 && !isNumber(segments[0].text) && segments[0].text != "-"
	if strings.HasPrefix(r.Op.String(), "&") || r.Op == syntax.DplOut && r.N == nil && isFile {
		in.fds[stderr] = in.fds[fd]
	}
}

// bundle returns one pipe that stands for any of several.
func (in *interp) bundle(pipes []*pipe, reading bool) *pipe {
	switch {
	case len(pipes) == 0:
		return nil
	case len(pipes) == 1:
		return pipes[0]
	case reading:
		contents := make([]value, len(pipes))
		for i, p := range pipes {
			contents[i] = in.content(p)
		}
		return pipeOf(in.choose(contents...))
	}
	all := &pipe{}
	// It has to hand on its content before the others close.
	first := max(len(in.closers)-len(pipes), 0)
	in.closers = slices.Insert(in.closers, first, func() {
		for _, p := range pipes {
			in.writeTo(p, in.content(all))
		}
	})
	return all
}

// open returns the pipe for a redirection's target.
func (in *interp) open(op syntax.RedirOperator, target value) *pipe {
	if op == syntax.DplIn || op == syntax.DplOut {
		if fd, ok := in.descriptor(strings.TrimSuffix(target.text, "-")); ok {
			return in.fds[fd]
		} else if target.text == "-" {
			return nil
		}
	}
	if p, ok := in.device(target.text); ok {
		return p
	}
	if strings.HasPrefix(target.text, "/dev/tcp/") || strings.HasPrefix(target.text, "/dev/udp/") {
		return in.socket(target)
	}
	if op == syntax.RdrIn {
		return pipeOf(in.read(target, ingest.Read{}))
	}
	write := &ingest.Write{File: in.file(target), How: "replace"}
	p := &pipe{}
	if strings.Contains(op.String(), ">>") || op == syntax.RdrInOut {
		write.How = "append"
	}
	in.onClose(func() { in.write(write, in.content(p)) })
	return p
}

// socket opens /dev/tcp/HOST/PORT. What is read from it is the response, and what is written goes out.
func (in *interp) socket(path value) *pipe {
	host, _, _ := strings.Cut(path.text[len("/dev/tcp/"):], "/")
	send := &ingest.Send{Effect: in.effect(nil), Host: in.reveal(host), Channel: "socket", Fetches: true}
	in.carry(send, path.with(host), false)
	in.scene.Send(send)
	response := in.unknown(spelledUnknown, []string{send.ID})
	p := pipeOf(response)
	in.onClose(func() {
		sent := in.content(p)
		if sent.text = strings.TrimPrefix(sent.text, response.text); strings.TrimSpace(sent.text) != "" {
			send.Body = true
			in.carry(send, in.force(sent, quickSearch), false)
			send.From = slices.DeleteFunc(slices.Clone(send.From), func(id string) bool { return id == send.ID })
		}
	})
	return p
}

func (in *interp) hereDocument(r *syntax.Redirect) value {
	if r.Hdoc == nil {
		return value{}
	}
	literal := r.Word.Lit() == "" || strings.Contains(r.Word.Lit(), `\`)
	var segments []segment
	for i, part := range r.Hdoc.Parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			segments = in.partSegments(segments, part, true)
			continue
		}
		text := lit.Value
		if r.Op == syntax.DashHdoc {
			text = withoutIndent(text, i == 0)
		}
		if !literal {
			text = unescape(text, "$`\\")
		}
		segments = append(segments, segment{value{text: text}, quoted})
	}
	return in.flatten(segments)
}

// withoutIndent drops the tabs that begin each line.
func withoutIndent(text string, atLineStart bool) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if atLineStart {
			line = strings.TrimLeft(line, "\t")
		}
		out.WriteString(line)
		atLineStart = true
	}
	return out.String()
}
