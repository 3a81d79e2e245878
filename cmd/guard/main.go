// Guard checks each tool call of a coding agent before it runs. See guard --help.
package main

import (
	"os"

	"guard/cmd/internal/cli"
)

func main() { os.Exit(cli.Main()) }
