package mcp

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestRunEndsCleanly(t *testing.T) {
	const ping = `{"id":1,"method":"ping"}` + "\n"
	flood := strings.Repeat(`{"method":"x","params":"`+strings.Repeat("x", 1<<16)+`"}`+"\n", 20)
	for name, test := range map[string]struct {
		script, input string
		clientStays   bool
		status        int
		output        string
	}{
		"the last answer is drained": {`cat >/dev/null; echo '{"id":1,"result":{}}'`, ping, false, 0, `{"id":1,"result":{}}`},
		"a crash":                    {`read line; exit 3`, ping, true, 3, "ended with status 3 before it answered"},
		"a flood on stderr":          {`head -c 5000000 /dev/zero >&2; read line; echo '{"id":1,"result":{}}'`, ping, true, 0, `"result"`},
		"a child is left behind":     {`sleep 600 & read line`, ping, true, 0, "ended with status 0"},
		"a stall":                    {`sleep 600`, ping + flood, false, 128 + 15, "ended with status 143"},
		"a closed output":            {`exec sleep 600 >&-`, ping, true, 128 + 15, "ended with status 143"},
		"a deaf stall":               {`trap '' TERM; sleep 600; :`, ping, false, 128 + 9, "ended with status 137"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			stay, leave := io.Pipe()
			defer leave.Close()
			if !test.clientStays {
				_ = leave.Close()
			}
			// Every process of the server's holds this pipe, so its end shows that none is left.
			logged, log, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			var orphans sync.WaitGroup
			orphans.Go(func() { _, _ = io.Copy(io.Discard, logged) })
			var out bytes.Buffer
			in := io.MultiReader(strings.NewReader(test.input), stay)
			options := Options{Name: "notes", Home: t.TempDir(), Judge: allowAll{}, In: in, Out: &out, Log: log}
			status, err := Run(t.Context(), options, []string{"sh", "-c", test.script})
			if err != nil || status != test.status || !strings.Contains(out.String(), test.output) {
				t.Errorf("status %d, error %v, output %q", status, err, out.String())
			}
			_ = log.Close()
			orphans.Wait()
		})
	}
}

func TestAMissingServerIsNamed(t *testing.T) {
	_, err := Run(t.Context(), Options{Name: "notes"}, []string{"/no/such/server"})
	if err == nil || !strings.Contains(err.Error(), "notes") || !strings.Contains(err.Error(), "/no/such/server") {
		t.Errorf("got %v", err)
	}
}

func TestWorkplace(t *testing.T) {
	folder := t.TempDir()
	if got := Workplace("/work", []string{"npx", "", "-y", "/no/such/folder", folder, "/"}); got != folder {
		t.Errorf("got %s", got)
	}
	if got := Workplace("/work", []string{"server"}); got != "/work" {
		t.Errorf("got %s", got)
	}
}

func TestProxiesOfOneClientShareAConversation(t *testing.T) {
	if os.Getenv("PRINT_CONVERSATION") != "" {
		t.Log(Conversation())
		return
	}
	conversation := func(launcher ...string) string {
		argv := slices.Concat(launcher, []string{os.Args[0], "-test.v", "-test.run=" + t.Name()})
		child := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
		child.Env = append(os.Environ(), "PRINT_CONVERSATION=1")
		output, err := child.Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(string(output), "\n")[1]
	}
	direct, wrapped := conversation(), conversation("sh", "-c", `"$@"; :`, "sh")
	// Unlike env, xargs stays as the parent.
	if launched := conversation("sh", "-c", `echo | exec xargs "$@"`, "sh"); launched != direct {
		t.Errorf("directly %q, and through a launcher %q", direct, launched)
	}
	if direct != wrapped || strings.Contains(direct, Conversation()) {
		t.Errorf("directly %q, through a shell %q, and another client's %q", direct, wrapped, Conversation())
	}
}
