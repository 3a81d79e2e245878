package owner

import (
	"context"
	"fmt"
	"strings"
	"time"

	"guard/engine"
	"guard/engine/settings"
)

const (
	// gathering lets a burst of denies share the first report, and reportGap is the least time between two reports.
	gathering = 5 * time.Second
	reportGap = 5 * time.Minute
	// maxReportLines keeps a report within what Slack and ntfy take in one message.
	maxReportLines = 12
)

// batch is the denies that the next report tells of.
type batch struct {
	how     settings.Approvals
	denies  int
	lines   []string
	counts  map[string]int
	omitted int
	// due is nil while the batch is empty.
	due       *time.Timer
	notBefore time.Time
}

// Report adds a deny to the next report.
func (o *Owner) Report(how settings.Approvals, denied *engine.Decision) {
	line := reasons(denied)[0]
	o.mutex.Lock()
	defer o.mutex.Unlock()
	b := &o.batch
	if b.due == nil {
		b.counts, b.due = map[string]int{}, time.AfterFunc(max(gathering, time.Until(b.notBefore)), o.Flush)
	}
	b.how = how
	b.denies++
	switch {
	case b.counts[line] > 0:
		b.counts[line]++
	case len(b.lines) < maxReportLines:
		b.lines, b.counts[line] = append(b.lines, line), 1
	default:
		b.omitted++
	}
}

// Flush sends the denies that have not been reported yet.
func (o *Owner) Flush() {
	o.reporting.Lock()
	defer o.reporting.Unlock()
	if b := o.takeBatch(); b.due != nil {
		b.due.Stop()
		_ = o.send(context.Background(), b.how, b.message()) // The failure is logged, and the denies stay in `guard log`.
	}
}

func (o *Owner) takeBatch() batch {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	taken := o.batch
	o.batch = batch{notBefore: time.Now().Add(reportGap)}
	return taken
}

func (b *batch) message() message {
	var lines []string
	for _, line := range b.lines {
		if count := b.counts[line]; count > 1 {
			line += fmt.Sprintf(" (%d times)", count)
		}
		lines = append(lines, line)
	}
	if b.omitted > 0 {
		lines = append(lines, fmt.Sprintf("and %d more; `guard log --verdict deny` lists them", b.omitted))
	}
	calls := fmt.Sprintf("%d calls", b.denies)
	if b.denies == 1 {
		calls = "a call"
	}
	return message{Kind: "report", Title: fmt.Sprintf("Guard denied %s on %s", calls, machine()), Text: strings.Join(lines, "\n")}
}
