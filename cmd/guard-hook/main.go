// Guard-hook is the hook that installers register: guard-hook [--host HOST] [--home DIR].
//
// It relays an agent's event to the daemon and prints the reply, and starts in a fraction of the
// time that guard needs. If no daemon of its own build answers, it runs the guard beside it.
// Whatever goes wrong, it blocks.
package main

import (
	"os"
	"strings"

	"guard/cmd/internal/wire"
)

func main() {
	reply := run(os.Args[1:])
	if wire.WriteAll(1, reply.Stdout) != nil {
		reply = block("the reply cannot be written")
	}
	_ = wire.WriteAll(2, reply.Stderr) // The exit status speaks for itself.
	os.Exit(reply.Exit)
}

func run(arguments []string) wire.Reply {
	flags := map[string]string{"--host": "claude", "--home": os.Getenv("HOME") + "/.guard"}
	for len(arguments) > 0 {
		name, value, joined := strings.Cut(arguments[0], "=")
		if _, known := flags[name]; !known || !joined && len(arguments) < 2 {
			return block("usage: guard-hook [--host HOST] [--home DIR], with the agent's event on standard input")
		}
		if arguments = arguments[1:]; !joined {
			value, arguments = arguments[0], arguments[1:]
		}
		flags[name] = value
	}
	payload, err := wire.ReadPayload(0)
	if err != nil {
		return block("the event cannot be read: " + err.Error())
	}
	guard, home := guardBeside(), flags["--home"]
	request := wire.Request{Build: wire.Build(guard), Method: wire.HookMethod, Argument: flags["--host"], Payload: payload}
	if request.Build == "" {
		return block(guard + " is missing")
	}
	reply, err := askDaemon(home, request)
	if err != nil && err != wire.ErrTimeout { //nolint:errorlint // The protocol's faults are never wrapped.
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

func askDaemon(home string, request wire.Request) (wire.Reply, error) {
	conn, err := wire.Dial(home)
	if err != nil {
		return wire.Reply{}, err
	}
	// The socket closes with the process.
	return conn.Exchange(request)
}

// block is what every agent with command hooks takes as a refusal.
func block(cause string) wire.Reply {
	return wire.Reply{Stderr: []byte("[guard] cannot decide: " + cause + ". The user can find the cause with `guard doctor`.\n"), Exit: 2}
}
