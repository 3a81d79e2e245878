// Following a container's share of the processors would cost a goroutine at every start.
//go:debug updatemaxprocs=0
//go:debug containermaxprocs=0

// Guard-hook is the hook that installers register: guard-hook [--host HOST] [--home DIR].
//
// It relays an agent's event to the daemon and prints the reply, and starts in a fraction of the
// time that guard needs. If no daemon of its own build answers, it runs the guard beside it.
// Whatever goes wrong, it blocks.
package main

import (
	"errors"
	"syscall"

	_ "guard/cmd/guard-hook/headroom"
	"guard/cmd/internal/wire"
)

func main() { finish(run()) }

func finish(reply wire.Reply) {
	if wire.WriteAll(1, reply.Stdout) != nil {
		reply = block("the reply cannot be written")
	}
	_ = wire.WriteAll(2, reply.Stderr) // The exit status speaks for itself.
	syscall.Exit(reply.Exit)
}

func run() wire.Reply {
	arguments := commandLine()
	host, home, understood := parse(arguments[1:])
	if !understood {
		return block("usage: guard-hook [--host HOST] [--home DIR], with the agent's event on standard input")
	}
	payload, err := wire.ReadPayload(0)
	if err != nil {
		return block("the event cannot be read: " + err.Error())
	}
	// The daemon wakes up while the request is put together. The socket closes with the process.
	daemon, err := wire.Dial(home)
	program, lost := ownPath(arguments[0])
	if lost != nil {
		return block("guard-hook cannot find itself: " + lost.Error())
	}
	guard := folderOf(program) + "guard"
	request := wire.Request{Build: wire.Build(guard), Method: wire.HookMethod, Argument: host, Payload: payload}
	if request.Build == "" {
		return block(guard + " is missing")
	}
	var reply wire.Reply
	if err == nil {
		reply, err = daemon.Exchange(request)
	}
	if err != nil && !errors.Is(err, wire.ErrTimeout) {
		reply, err = askGuard(guard, request, "--home", home)
	}
	if err != nil {
		// Only guard knows the agent's format, and whether the settings say to fail open.
		cause := err.Error()
		if reply, err = askGuard(guard, request, "--home", home, "--failed", cause); err != nil {
			return block(cause)
		}
	}
	return reply
}

func parse(arguments []string) (host, home string, understood bool) {
	host = "claude"
	for len(arguments) > 0 {
		name, value, joined := cut(arguments[0], '=')
		if arguments = arguments[1:]; !joined && len(arguments) > 0 {
			value, arguments, joined = arguments[0], arguments[1:], true
		}
		switch {
		case name == "--host" && joined:
			host = value
		case name == "--home" && joined:
			home = value
		default:
			return "", "", false
		}
	}
	if home == "" {
		home = usualHome()
	}
	return host, home, true
}

func usualHome() string {
	if userHome, _ := syscall.Getenv("HOME"); userHome != "" {
		return userHome + "/.guard"
	}
	return ""
}

// block is what every agent with command hooks takes as a refusal.
func block(cause string) wire.Reply {
	return wire.Reply{Stderr: []byte("[guard] cannot decide: " + cause + ". The user can find the cause with `guard doctor`.\n"), Exit: 2}
}
