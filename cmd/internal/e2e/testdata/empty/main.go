// Empty is the cheapest hook that a Go program can be. The benchmark compares Guard with it.
package main

import (
	"io"
	"os"
)

func main() {
	_, _ = io.Copy(io.Discard, os.Stdin) // goose blocks a call whose event was not read.
	if os.Args[2] == "pi" {              // Guard's extension does not take silence for an allow.
		_, _ = os.Stdout.WriteString(`{"verdict":"allow"}`)
	}
}
