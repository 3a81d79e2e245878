// Manual writes guard's man pages and shell completions into a folder, for a release: manual DIR.
//
// It is a program of its own so that guard does not link a Markdown renderer.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"guard/cmd/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manual DIR")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(folder string) error {
	pages, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	if err := errors.Join(os.RemoveAll(pages), os.MkdirAll(pages, 0o755), os.MkdirAll(completions, 0o755)); err != nil {
		return err
	}
	root := cli.Root()
	root.DisableAutoGenTag = true
	err := errors.Join(
		root.GenBashCompletionFileV2(filepath.Join(completions, "guard.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_guard")),
		root.GenFishCompletionFile(filepath.Join(completions, "guard.fish"), true),
	)
	keepAsText(root)
	return errors.Join(err, doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "Guard", Manual: "Guard manual"}, pages))
}

// keepAsText escapes what the generator would take for Markdown, such as the * of *_test.rego.
func keepAsText(command *cobra.Command) {
	command.Long = strings.NewReplacer("*", `\*`, "_", `\_`, "<", `\<`).Replace(command.Long)
	for _, subcommand := range command.Commands() {
		keepAsText(subcommand)
	}
}
