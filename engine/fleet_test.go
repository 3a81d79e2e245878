package engine_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

func TestChecksGoOnWhileABundleIsSwappedWhole(t *testing.T) {
	d := newDesk(t, "")
	key := d.signer("acme.pub")
	var served atomic.Value
	// The two rules of a version belong together: a check must never see one without the other.
	publish := func(version int) {
		first, second := fmt.Sprint("first", version), fmt.Sprint("second", version)
		served.Store(d.pack(fmt.Sprint(version), key, map[string]string{"a.rego": stops(first, "jq"), "b.rego": stops(second, "jq")}))
	}
	publish(0)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, served.Load().(string)) }))
	defer server.Close()
	d.write(userPolicy+"own.rego", stops("own", "yq"))
	d.write(machineSettings, fmt.Sprintf("bundles: [{source: %q, key: acme.pub, poll: 1s}]\nexport: [{format: otlp, url: %[1]q}]", server.URL))
	defer d.ServeFleet(t.Context())()

	const last = 5
	pulled := make(chan bool)
	go func() {
		defer close(pulled)
		for version := 1; version <= last; version++ {
			publish(version)
			d.PullBundles(t.Context())
		}
	}()
	c := d.talk("one")
	for more := true; more; {
		select {
		case <-pulled:
			more = false
		default:
		}
		answer := c.check(c.shell("jq .; yq ."))
		version, found := strings.CutPrefix(answer.Rule, "first")
		if !found || !strings.Contains(answer.Message, "Also second"+version) || !strings.Contains(answer.Message, "Also own") {
			t.Error(answer.Message)
		}
	}
	c.expect("jq .", fmt.Sprint("deny first", last))
}
