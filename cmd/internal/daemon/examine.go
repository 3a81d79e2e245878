package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"guard/graph"
)

// Finding is one thing that [Examine] found out.
type Finding struct {
	Subject string `json:"subject"`
	OK      bool   `json:"ok"`
	Detail  string `json:"detail"`
	Fix     string `json:"fix,omitempty"`
}

// Verify reads the whole store. A damaged one can kill the process that opens it, so [Examine] has a child call this.
var Verify = Define("verify", func(_ context.Context, server *Server, _ *Caller, _ struct{}) (bool, error) {
	return true, server.Engine.Verify()
})

// Examine checks the state folder, the settings, the policy, the store and the daemon, whatever state they are in.
// It restarts a daemon that hangs and sets a damaged store aside.
func Examine(ctx context.Context, client *Client, cwd string) []Finding {
	if err := client.probeFolder(); err != nil {
		return []Finding{{Subject: "home", Detail: err.Error(), Fix: "Make it writable, or name another folder with `guard install --home DIR`."}}
	}
	findings := []Finding{{Subject: "home", OK: true, Detail: client.Options.Home}}
	if kind := foreignMount(client.Options.Home); kind != "" {
		findings[0].OK, findings[0].Detail = false, fmt.Sprintf("%s is on %s, where locks and memory maps are unreliable", client.Options.Home, kind)
		findings[0].Fix = "Name a folder on a local disk with `guard install --home DIR`."
	}
	findings = append(findings, client.examinePolicy(cwd)...)
	findings = append(findings, client.examineStore(ctx))
	if pid := client.PID(); pid != 0 {
		return append(findings, Finding{Subject: "daemon", OK: true, Detail: fmt.Sprintf("running as process %d", pid)})
	}
	return append(findings, Finding{Subject: "daemon", OK: true, Detail: "not running, so each call is decided in its own process, which is slower"})
}

func (h Home) probeFolder() error {
	if err := h.prepare(); err != nil {
		return err
	}
	probe, err := os.CreateTemp(h.Home, "probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func (h Home) examinePolicy(cwd string) (findings []Finding) {
	loader := h.Loader()
	defer loader.Close()
	active, err := loader.For(cwd)
	if err != nil {
		return []Finding{{Subject: "policy", Detail: err.Error(), Fix: "Install Guard again."}}
	}
	for _, warning := range active.Warnings {
		findings = append(findings, Finding{Subject: "policy", Detail: warning, Fix: "Mend the file; it is read again at the next call."})
	}
	if len(findings) == 0 {
		findings = []Finding{{Subject: "policy", OK: true, Detail: fmt.Sprintf("%d rules, preset %s, revision %s", len(active.Rules()), active.Preset, active.Revision)}}
	}
	return findings
}

func (h Home) examineStore(ctx context.Context) Finding {
	problem, damaged := h.verifyInChild(ctx)
	if problem == "" {
		return Finding{Subject: "store", OK: true, Detail: "whole"}
	}
	if _, err := h.Stop(); err != nil {
		return Finding{Subject: "store", Detail: problem, Fix: err.Error()}
	}
	done := "the daemon did not answer and was restarted"
	if damaged {
		aside := fmt.Sprintf("%s.damaged-%s", h.StoreFolder(), time.Now().Format("20060102-150405.000"))
		if err := h.Exclusively(func() error { return os.Rename(h.StoreFolder(), aside) }); err != nil {
			return Finding{Subject: "store", Detail: problem, Fix: "Move it away by hand: " + err.Error()}
		}
		done = "it was damaged and is set aside as " + aside + "; history starts again from the agents' transcripts"
	}
	if problem, _ = h.verifyInChild(ctx); problem != "" {
		return Finding{Subject: "store", Detail: problem}
	}
	return Finding{Subject: "store", OK: true, Detail: done}
}

// verifyInChild returns what is wrong, if anything. A child that crashes counts as a sign of damage.
func (h Home) verifyInChild(ctx context.Context) (problem string, damaged bool) {
	output, err := exec.CommandContext(ctx, h.Guard, "daemon", "verify", "--home", h.Home).CombinedOutput()
	var exit *exec.ExitError
	if err == nil {
		return "", false
	} else if !errors.As(err, &exit) {
		return err.Error(), false
	}
	firstLine, _, _ := strings.Cut(string(output), "\n")
	problem, orderly := strings.CutPrefix(firstLine, "guard: ")
	return cmp.Or(problem, exit.Error()), ctx.Err() == nil && (!orderly || strings.Contains(problem, graph.ErrDamaged.Error()))
}
