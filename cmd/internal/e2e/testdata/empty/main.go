// Empty is the cheapest hook that a Go program can be. The benchmark compares Guard with it.
package main

import "os"

func main() {
	if os.Args[2] == "pi" { // Guard's extension does not take silence for an allow.
		_, _ = os.Stdout.WriteString(`{"verdict":"allow"}`)
	}
}
