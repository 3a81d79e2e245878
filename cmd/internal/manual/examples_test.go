package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"guard/cmd/internal/programtest"
)

// furnish makes the home in which each page's examples run.
const furnish = `mkdir -p .guard Documents shop/node_modules/left-pad
echo 'offline: true' > .guard/guard.yaml
echo 'the only copy' > Documents/taxes.txt
cd shop
echo 'BILLING_API_KEY=fake-7Qx2Lm94Zt61-not-a-real-key' > .env
git init -q -b main`

// TestExamplesPrintWhatTheyShow runs the console blocks. The lines below a command
// must be in its output, in that order, where … stands for any text.
func TestExamplesPrintWhatTheyShow(t *testing.T) {
	programs := programtest.Folder(t)
	for path, p := range readManual(t) {
		// The tutorial needs a registry, and has its test beside the fleet's.
		if len(p.blocks["console"]) > 0 && path != "docs/tutorial.md" {
			t.Run(path, func(t *testing.T) { runExamples(t, programs, strings.Join(p.blocks["console"], "")) })
		}
	}
}

func runExamples(t *testing.T, programs, examples string) {
	home := t.TempDir()
	run := func(script string) string {
		command := exec.Command("sh", "-ec", script)
		command.Dir, command.Env = home, []string{"HOME=" + home, "PATH=" + programs + ":/usr/bin:/bin"}
		output, err := command.CombinedOutput()
		if err != nil {
			t.Errorf("%s: %v\n%s", script, err, output)
		}
		return string(output)
	}
	run(furnish)
	defer run("guard daemon stop")
	for _, example := range strings.Split("\n"+examples, "\n$ ")[1:] {
		command, shown, _ := strings.Cut(example, "\n")
		pattern := regexp.MustCompile(`\n| *… *`).ReplaceAllString(regexp.QuoteMeta(shown), `(?s:.*)`)
		if output := run("cd shop; " + command); !regexp.MustCompile(pattern).MatchString(output) {
			t.Errorf("$ %s\n%s\nThe page shows:\n%s", command, output, shown)
		}
	}
}
