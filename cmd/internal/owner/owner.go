// Package owner sends asks and reports to the person who answers for the agents, by mail or by webhook.
//
// A message holds a rule's reason and never the call's command. Each channel keeps that text from being taken for markup.
package owner

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"guard/engine"
	"guard/engine/settings"
)

// sendTimeout is how long a server may take before the local ask takes over.
const sendTimeout = 8 * time.Second

// Links gives out the addresses at which asks are answered.
type Links interface {
	// Link returns an address that is good until the context ends.
	Link(ctx context.Context, how settings.Approvals, held *engine.Decision) (string, error)
}

// Owner is an [engine.Owner].
type Owner struct {
	// home is the state folder, which holds the credentials.
	home  string
	links Links

	mutex sync.Mutex
	batch batch
	// reporting is held while a report is sent.
	reporting sync.Mutex
}

// New returns an owner who has been sent nothing yet.
func New(home string, links Links) *Owner { return &Owner{home: home, links: links} }

// Ask sends the link to a held call.
func (o *Owner) Ask(ctx context.Context, how settings.Approvals, held *engine.Decision) error {
	if !how.Reachable() {
		return errors.New("approvals in guard.yaml has neither mail nor webhook")
	}
	link, err := o.links.Link(ctx, how, held)
	if err != nil {
		return err
	}
	expires, _ := ctx.Deadline()
	return o.send(ctx, how, askMessage(held, link, expires))
}

// send uses every channel at once, and succeeds if one does.
func (o *Owner) send(ctx context.Context, how settings.Approvals, m message) error {
	secrets, err := readCredentials(o.home)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	results, channels := make(chan error), 0
	use := func(name string, send func() error) {
		channels++
		go func() {
			err := send()
			if err != nil {
				err = fmt.Errorf("%s: %w", name, err)
				slog.Error("cannot reach the owner", "error", err)
			}
			results <- err
		}()
	}
	if how.Mail != nil {
		use("mail", func() error { return sendMail(ctx, *how.Mail, secrets, m) })
	}
	if how.Webhook != nil {
		use("webhook", func() error { return callWebhook(ctx, *how.Webhook, secrets, m) })
	}
	var failures []error
	for range channels {
		if err := <-results; err != nil {
			failures = append(failures, err)
		}
	}
	if len(failures) < channels {
		return nil
	}
	return errors.Join(failures...)
}
