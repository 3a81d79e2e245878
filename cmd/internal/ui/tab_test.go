package ui

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "save each view, in both widths and themes, in this `folder`")

// tab is a page in a real Chromium. Any error in its console, such as a breach of the content policy, fails the test.
type tab struct {
	testing.TB
	ctx context.Context
}

func newTab(t testing.TB) *tab {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("GUARD_REQUIRE_CLIENTS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WSURLReadTimeout(time.Minute))
	browser, stopBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(browser)
	t.Cleanup(stopBrowser)
	t.Cleanup(closeTab)
	page := &tab{t, ctx}
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	console := chromedp.Console(ctx)
	go func() {
		for message, err := range console {
			// A refusal's status is logged as an error too.
			if said := fmt.Sprint(message); err == nil && !strings.Contains(said, "responded with a status") {
				t.Errorf("the console says: %s", said)
			}
		}
	}()
	return page
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, time.Minute)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

func (t *tab) visit(address string) { t.Helper(); t.do(chromedp.Navigate(address)) }
func (t *tab) press(keys string)    { t.Helper(); t.do(chromedp.KeyEvent(keys)) }

func (t *tab) enter(d *desk) {
	t.Helper()
	site, ticket := d.admit()
	t.visit(site + "/#ticket=" + ticket)
	t.see("h1", "Decisions")
}

func (t *tab) click(selector string) {
	t.Helper()
	t.until(fmt.Sprintf("document.querySelector(%q)?.matches(':not(:disabled)')", selector))
	t.do(chromedp.Click(chromedp.CSS(selector)))
}

// until waits for an expression to be true, across any change of document.
func (t *tab) until(expression string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if holds, _ := chromedp.Run(t.ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); holds {
			return
		}
	}
	shown, _ := chromedp.Run(t.ctx, chromedp.Evaluate[string]("document.body.innerText"))
	t.Fatalf("never true: %s\nThe page shows:\n%s", expression, shown)
}

func (t *tab) see(selector, words string) {
	t.Helper()
	t.until(fmt.Sprintf("[...document.querySelectorAll(%q)].some((e) => e.textContent.includes(%q))", selector, words))
}

func (t *tab) count(selector string, want int) {
	t.Helper()
	t.until(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, want))
}

// fits checks that the view needs no sideways scrolling, on a desktop or a phone.
func (t *tab) fits(name string) {
	t.Helper()
	for _, size := range [][2]int64{{375, 760}, {1200, 760}} {
		t.do(chromedp.EmulateViewport(size[0], size[1]))
		t.until("document.documentElement.scrollWidth <= innerWidth")
		if *screenshots != "" {
			t.shoot(fmt.Sprint(name, "-", size[0]), "dark")
			t.shoot(fmt.Sprint(name, "-", size[0]), "light")
		}
	}
}

func (t *tab) shoot(name, theme string) {
	t.Helper()
	_, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia,
		emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}})
	var png []byte
	if err == nil {
		png, err = chromedp.Run(t.ctx, chromedp.FullScreenshot(100))
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+"-"+theme+".png"), png, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}
