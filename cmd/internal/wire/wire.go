// Package wire is how Guard's programs talk to the daemon: a request and its reply on a Unix socket.
//
// guard-hook is little more than this package, and must start as fast as an empty program.
// So it uses raw system calls and imports nothing that has work to do at start-up.
package wire

import "syscall"

// SocketName is the daemon's socket in the state folder.
const SocketName = "daemon.sock"

// HookMethod is the method of a request that carries an agent's event. Its argument is the host.
const HookMethod = "hook"

// StreamMethod is [HookMethod] for a client that has more events to come. The daemon waits [Patience] for the next on the same connection.
const StreamMethod = "stream"

// Patience is how many seconds a client waits for each sign of life.
const Patience = 5

// MaxPayload is one byte more than the largest event, so that the engine can name the limit.
const MaxPayload = 64<<20 + 1

// Error is a fault of the protocol.
type Error string

func (e Error) Error() string { return string(e) }

// The faults of the protocol.
const (
	ErrOtherBuild Error = "the daemon is of another build"
	ErrCutOff     Error = "the reply was cut off"
	ErrTimeout    Error = "no answer in 5 s"
)

// Request is what a client sends.
type Request struct {
	// Build identifies the client's version. See [Build].
	Build    string
	Method   string
	Argument string
	Payload  []byte
	// Sent is called once the request has left, from when it is answered even if the client dies. It may be nil.
	Sent func()
}

// Reply is what a process would print and exit with.
type Reply struct {
	Stdout []byte
	Stderr []byte
	Exit   int
}

// A reply is any number of wait marks, and then either the other-build mark or the reply mark with its fields.
const (
	waitMark       = 'w'
	otherBuildMark = 'v'
	replyMark      = 'r'
)

// Build identifies the guard program at a path by its size and time, so that
// any upgrade shows, however it was built. It is "" if there is no such file.
func Build(guard string) string {
	var file syscall.Stat_t
	if syscall.Stat(guard, &file) != nil {
		return ""
	}
	return string(appendNumber(appendNumber(nil, int(file.Size)), modified(&file)))
}

// Conn is a connected socket, or a pair of pipes.
type Conn struct {
	// Waiting is called for each sign of life before the reply. It may be nil.
	Waiting func()

	descriptor, out int
	// unread is what has been received and not yet taken.
	unread []byte
}

// Adopt takes over a blocking socket.
func Adopt(descriptor int) *Conn { return Over(descriptor, descriptor) }

// Over speaks over two pipes.
func Over(in, out int) *Conn { return &Conn{descriptor: in, out: out} }

// Descriptor returns the socket itself.
func (c *Conn) Descriptor() int { return c.descriptor }

// Close closes the socket.
func (c *Conn) Close() { _ = syscall.Close(c.descriptor) } // All that was sent has left.

// Exchange sends a request and waits for the reply.
func (c *Conn) Exchange(request Request) (reply Reply, err error) {
	if err := c.send(nil, []byte(request.Build), []byte(request.Method), []byte(request.Argument), request.Payload); err != nil {
		return reply, err
	}
	if request.Sent != nil {
		request.Sent()
	}
	for {
		mark, err := c.take(1)
		if err != nil {
			return reply, err
		}
		switch mark[0] {
		case waitMark:
			if c.Waiting != nil {
				c.Waiting()
			}
		case otherBuildMark:
			return reply, ErrOtherBuild
		case replyMark:
			fields, err := c.receive(3)
			if err != nil || len(fields[2]) != 1 {
				return reply, ErrCutOff
			}
			return Reply{Stdout: fields[0], Stderr: fields[1], Exit: int(fields[2][0])}, nil
		default:
			return reply, ErrCutOff
		}
	}
}

// Request reads the client's request.
func (c *Conn) Request() (Request, error) {
	fields, err := c.receive(4)
	if err != nil {
		return Request{}, err
	}
	return Request{Build: string(fields[0]), Method: string(fields[1]), Argument: string(fields[2]), Payload: fields[3]}, nil
}

// Reply answers the request.
func (c *Conn) Reply(reply Reply) error {
	return c.send([]byte{replyMark}, reply.Stdout, reply.Stderr, []byte{byte(reply.Exit)})
}

// Wait renews the client's patience.
func (c *Conn) Wait() error { return c.send([]byte{waitMark}) }

// RefuseBuild tells the client that it has reached a daemon of another build.
func (c *Conn) RefuseBuild() error { return c.send([]byte{otherBuildMark}) }
