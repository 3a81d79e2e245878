package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"guard/cmd/internal/daemon"
	"guard/cmd/internal/render"
	"guard/engine"
	"guard/engine/settings"
	"guard/engine/suite"
	"guard/graph"
	"guard/ingest/text"
)

var historyCall = daemon.Expose("history", (*engine.Engine).History)

func (a *app) replayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "replay [TRANSCRIPT...]",
		Short: "Show what a policy would have decided on past work",
		Long: "Judges Guard's stored history again, or Claude Code's transcripts: files, or folders of them.\n" +
			"Where Guard has no history it reads ~/.claude/projects. It changes nothing, and runs none of the calls.",
		Example: "  guard replay --policy ./policy\n  guard replay ~/.claude/projects\n  guard replay --config stricter.yaml --format json",
		GroupID: policyGroup,
	}
	output := addFormat(command)
	policy := command.Flags().String("policy", "", "a `folder` or bundle to try; it takes the place of any policy that has the same packages")
	config := command.Flags().String("config", "", "a `file` to try in place of ~/.guard/guard.yaml")
	command.RunE = func(command *cobra.Command, paths []string) (err error) {
		client, err := a.client()
		if err != nil {
			return err
		}
		candidate, err := readCandidate(*policy, *config)
		if err != nil {
			return err
		}
		replay, err := engine.NewReplay(client.Options, candidate)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, replay.Close()) }()
		warn(command, replay.Warnings())
		if err := playPast(client, replay, paths, newProgress(command.ErrOrStderr())); err != nil {
			return err
		}
		warn(command, replay.Report.Warnings)
		return output.report(command.OutOrStdout(), replay.Report, func() string { return describeReplay(replay.Report) })
	}
	return command
}

func readCandidate(policy, config string) (candidate engine.Candidate, err error) {
	if config != "" {
		content, err := os.ReadFile(config)
		if err != nil {
			return candidate, err
		}
		if _, err := settings.Parse(config, text.Decode(content)); err != nil {
			return candidate, err
		}
		if candidate.Settings, err = filepath.Abs(config); err != nil {
			return candidate, err
		}
	}
	if policy == "" {
		return candidate, nil
	}
	read, err := suite.Read(policyIn(policy))
	if err != nil {
		return candidate, err
	}
	if candidate.Layers = read.Layers; len(read.Layers) == 0 {
		return candidate, fmt.Errorf("there is no policy in %s", policy)
	}
	return candidate, nil
}

func playPast(client *daemon.Client, replay *engine.Replay, paths []string, progress *progress) error {
	defer progress.end()
	if len(paths) == 0 && isFolder(client.StoreFolder()) {
		if err := playStored(client, replay, progress); err != nil || replay.Report.Calls > 0 {
			return err
		}
	}
	if len(paths) == 0 {
		if paths = []string{filepath.Join(client.UserHome, ".claude", "projects")}; !isFolder(paths[0]) {
			return errors.New("there is nothing to replay: Guard has no history and Claude Code no transcripts here; name a TRANSCRIPT")
		}
	}
	files, err := transcriptsIn(paths)
	if err != nil {
		return err
	}
	read := func(i int) (engine.Transcript, bool, error) {
		return engine.ReadTranscript(files[i]), i+1 < len(files), nil
	}
	return readAhead(read, func(i int, transcript engine.Transcript) error {
		progress.show(float64(i)/float64(len(files)), replay.Report.Calls)
		return replay.PlayTranscript(transcript)
	})
}

// playStored stops where the history ended when it began, since agents may go on adding to it.
func playStored(client *daemon.Client, replay *engine.Replay, progress *progress) error {
	var after, end graph.ID
	read := func(i int) (*engine.HistoryPage, bool, error) {
		page, err := historyCall.Call(client, after)
		if err != nil {
			return nil, false, err
		}
		if after = page.Last; i == 0 {
			end = page.Newest
		}
		return page, after < end, nil
	}
	var first graph.ID
	return readAhead(read, func(i int, page *engine.HistoryPage) error {
		if len(page.Nodes) > 0 {
			if i == 0 {
				first = page.Nodes[0].ID
			}
			progress.show(float64(page.Nodes[0].ID-first)/float64(page.Newest-first+1), replay.Report.Calls)
		}
		return replay.PlayStored(page)
	})
}

// readAhead reads the next part while it plays the last.
func readAhead[Part any](read func(i int) (part Part, more bool, err error), play func(i int, part Part) error) error {
	part, more, err := read(0)
	for i := 0; err == nil; i++ {
		played := make(chan error, 1)
		go func(part Part) { played <- play(i, part) }(part)
		if !more {
			return <-played
		}
		part, more, err = read(i + 1)
		err = errors.Join(<-played, err)
	}
	return err
}

// transcriptsIn lists the oldest first, so that a file's labels reach the conversations that came after.
func transcriptsIn(paths []string) (files []string, err error) {
	changed := map[string]time.Time{}
	for _, root := range paths {
		if isFolder(root) {
			root += "/" // This follows a link.
		}
		err = errors.Join(err, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			// A conversation's own transcript leads to its subagents'.
			if err == nil && path != root && entry.Name() == "subagents" {
				return fs.SkipDir
			}
			if err != nil || entry.IsDir() || path != root && !strings.EqualFold(filepath.Ext(path), ".jsonl") {
				return err
			}
			info, err := os.Stat(path)
			if err == nil {
				files, changed[path] = append(files, path), info.ModTime()
			}
			return err
		}))
	}
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("there is no .jsonl transcript in %s", strings.Join(paths, ", "))
	}
	slices.SortStableFunc(files, func(a, b string) int { return changed[a].Compare(changed[b]) })
	return files, err
}

// progress is silent in a short run. On a terminal it keeps to one line.
type progress struct {
	out             io.Writer
	next            time.Time
	terminal, shown bool
}

func newProgress(out io.Writer) *progress {
	return &progress{out: out, next: time.Now().Add(time.Second), terminal: render.StyleFor(out).Colour}
}

func (p *progress) show(done float64, calls int) {
	if time.Now().Before(p.next) {
		return
	}
	layout, pause := "%s\n", 2*time.Second
	if p.terminal {
		layout, pause = "\r%s", time.Second/10
	}
	_, _ = fmt.Fprintf(p.out, layout, fmt.Sprintf("replaying: %2.0f%%, %d calls", 100*done, calls)) // The report matters, not this.
	p.next, p.shown = time.Now().Add(pause), true
}

func (p *progress) end() {
	if p.shown && p.terminal {
		_, _ = io.WriteString(p.out, "\r\x1b[K")
	}
}

func describeReplay(report engine.ReplayReport) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Replayed %s in %s: %d newly stopped, %d newly let through (%d stopped in all, %d before).\n",
		render.Count(report.Calls, "call"), render.Count(report.Conversations, "conversation"), report.NewlyStopped, report.LetThrough, report.Stopped, report.StoppedBefore)
	if len(report.Rules) == 0 {
		return out.String() + "No verdict changes.\n"
	}
	rows := [][]string{{"RULE", "NEWLY DENIED", "NEWLY ASKED", "NEWLY AUDITED", "DENY TO ASK", "LET THROUGH", "CONVERSATIONS"}}
	for _, change := range report.Rules {
		row := []string{text.Printable(change.Rule)}
		for _, count := range []int{change.NewlyDenied, change.NewlyAsked, change.NewlyAudited, change.Eased, change.LetThrough, change.Conversations} {
			row = append(row, strconv.Itoa(count))
		}
		rows = append(rows, row)
	}
	out.WriteString("\n")
	render.Table(&out, "", rows)
	for _, change := range report.Rules {
		fmt.Fprintf(&out, "\n%s\n", text.Printable(change.Rule))
		for _, example := range change.Examples {
			fmt.Fprintf(&out, "  %s → %s  %s\n      %s (%s)\n", example.Before, example.After,
				text.Printable(example.Command), text.Printable(example.Reason), text.Printable(filepath.Base(example.Source)))
		}
	}
	return out.String()
}
