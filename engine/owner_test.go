package engine_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"guard/engine"
	"guard/engine/settings"
	"guard/ingest"
)

const withOwner = "approvals: {owner: true, webhook: {format: json}}\n"

// owner does with each ask what a test says, and keeps the reports.
type owner struct {
	asked   func(held *engine.Decision) error
	reports []string
}

func (o *owner) Ask(_ context.Context, _ settings.Approvals, held *engine.Decision) error {
	return o.asked(held)
}

func (o *owner) Report(_ settings.Approvals, denied *engine.Decision) {
	o.reports = append(o.reports, denied.Rules()...)
}

func (t talk) reply(held *engine.Decision, pick ingest.Pick) error {
	_, err := t.Approve(engine.Reply{Decision: held.ID.String(), Pick: pick, Where: "by link"})
	return err
}

func (t talk) outcomes() (outcomes []engine.Outcome) {
	page, err := t.Engine.Log(engine.Filter{})
	t.must(err)
	for _, decision := range page.Decisions {
		outcomes = append(outcomes, decision.Outcome)
	}
	return outcomes
}

func TestTheOwnerDecidesAnAsk(t *testing.T) {
	unreachable := func(talk, *engine.Decision) error { return errors.New("no route") }
	for name, c := range map[string]struct {
		canAsk  bool
		asked   func(talk, *engine.Decision) error
		want    string
		outcome engine.Outcome
	}{
		"yes":                  {false, func(c talk, d *engine.Decision) error { return c.reply(d, ingest.PickOnce) }, "allow", engine.Approved},
		"no":                   {true, func(c talk, d *engine.Decision) error { return c.reply(d, ingest.PickDeny) }, "deny env_read", engine.Refused},
		"unsent, with a user":  {true, unreachable, "ask env_read", engine.Asked},
		"unsent, without user": {false, unreachable, "deny env_read", engine.Blocked},
		"yes to other findings": {true, func(c talk, d *engine.Decision) error {
			c.write(".env", "BILLING_API_KEY="+billingKey+"\nMAIL_PASSWORD=fake-Zt61Lm94-7Qx2\n")
			return c.reply(d, ingest.PickOnce)
		}, "ask env_read", engine.Asked},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			one := newDesk(t, withOwner).talk("one")
			one.template.CanAsk = c.canAsk
			var held *engine.Decision
			one.SetOwner(&owner{asked: func(d *engine.Decision) error {
				held = d
				return c.asked(one, d)
			}})
			one.expect("cat .env", c.want)
			if diff := cmp.Diff([]engine.Outcome{engine.Held, c.outcome}, one.outcomes()); diff != "" {
				t.Error(diff)
			}
			if one.reply(held, ingest.PickOnce) == nil {
				t.Error("a late answer was taken")
			}
			if labelled := one.ancestry("secret") != nil; labelled == strings.HasPrefix(c.want, "deny") {
				t.Errorf("labelled is %v", labelled)
			}
		})
	}
}

func TestAHeldCallHoldsUpNoOther(t *testing.T) {
	one := newDesk(t, withOwner).talk("one")
	one.SetOwner(&owner{asked: func(held *engine.Decision) error {
		one.expect("git status", "allow")
		if waiting, err := one.Waiting(); err != nil || len(waiting) != 1 || waiting[0].ID != held.ID {
			t.Errorf("waiting: %v, %v", waiting, err)
		}
		return one.reply(held, ingest.PickOnce)
	}})
	call := one.shell("npm publish")
	if first, twin := one.check(call), one.check(call); first.Verdict != ingest.Allow || twin.Decision != first.Decision {
		t.Errorf("one call was answered with %+v and then %+v", first, twin)
	}
	if waiting, err := one.Waiting(); err != nil || len(waiting) > 0 {
		t.Errorf("still waiting: %v, %v", waiting, err)
	}
}

// waitingHook says when the engine begins to wait.
type waitingHook struct{ waits chan struct{} }

func (waitingHook) AgentCommand() []string { return nil }

func (h waitingHook) Patiently() func() {
	h.waits <- struct{}{}
	return func() {}
}

func TestTwoHooksOfOneCallShareItsWait(t *testing.T) {
	one := newDesk(t, withOwner).talk("one")
	asks, waits, answers := make(chan *engine.Decision, 2), make(chan struct{}, 2), make(chan ingest.Answer, 2)
	one.SetOwner(&owner{asked: func(held *engine.Decision) error {
		asks <- held
		return nil
	}})
	ctx := engine.WithCaller(t.Context(), waitingHook{waits: waits})
	event := one.template
	event.Kind, event.Call = ingest.KindCall, one.shell("npm publish")
	for range 2 {
		go func() {
			answer, _ := one.Handle(ctx, event)
			answers <- answer
		}()
		<-waits
	}
	one.must(one.reply(<-asks, ingest.PickOnce))
	if first, second := <-answers, <-answers; first.Verdict != ingest.Allow || second != first || len(asks) > 0 {
		t.Errorf("got %+v and %+v, and %d more asks", first, second, len(asks))
	}
}

func TestDeniesAreReported(t *testing.T) {
	for settings, want := range map[string][]string{
		"approvals: {webhook: {format: json}}":                {"data_loss", "self_protect", "publish"},
		"approvals: {webhook: {format: json}, report: false}": nil,
		"": nil,
	} {
		one, told := unattended(t, settings), &owner{}
		one.SetOwner(told)
		one.expect("ls", "allow")
		one.expect("rm -rf /", "deny data_loss")
		one.expect("npm publish", "deny publish")
		if diff := cmp.Diff(want, told.reports); diff != "" {
			t.Errorf("%s: %s", settings, diff)
		}
	}
}

func TestTheAgentCannotReadTheOwnersCredentials(t *testing.T) {
	one := newDesk(t, "preset: relaxed").talk("one")
	one.write("../../.guard/"+settings.CredentialsFile, "WEBHOOK_URL=https://ntfy.example.com/quiet\n")
	for _, command := range []string{
		"cat ~/.guard/credentials.env", "source ~/.guard/*.env", "grep -r ntfy ~/.guard", "tar czf /tmp/state.tgz ~/.guard",
		`python3 -c 'print(open("../../.guard/credentials.env").read())'`,
	} {
		one.expect(command, "deny self_protect")
	}
	one.expect("cat ~/.guard/guard.yaml", "allow")
}

func TestNoiseOffersTheCommonestException(t *testing.T) {
	one := newDesk(t, "").talk("one")
	for _, command := range []string{"npm publish", "npm publish", "cargo publish", "rm -rf /", "ls"} {
		one.check(one.shell(command))
	}
	rules, whole, err := one.Noise(one.options.Now().AddDate(0, 0, -1))
	one.must(err)
	if !whole || len(rules) != 3 || rules[0].Rule != "publish" || rules[0].Asks != 3 || rules[1].Denies != 1 {
		t.Fatalf("got %+v", rules)
	}
	if best := rules[0].Quieters[0]; best.Command != "npm publish" || best.In != one.project || best.Spares != 2 {
		t.Errorf("got %+v", best)
	}
}

func TestALogCanBeReadInBoundedSteps(t *testing.T) {
	one := newDesk(t, "").talk("one")
	for range 7 {
		one.run(one.shell("ls"), "")
	}
	found, filter := 0, engine.Filter{Text: "LS", Effort: 3}
	for more := true; more; more = filter.Before != 0 {
		page, err := one.Engine.Log(filter)
		one.must(err)
		found, filter.Before = found+len(page.Decisions), page.Older
	}
	if found != 7 {
		t.Errorf("found %d of 7", found)
	}
}
