// Package ui is Guard's web page: decisions, conversations, waiting approvals and noisy rules,
// the page behind an approval link, and one decision as a file.
//
// The daemon draws every view as HTML, and a small script puts it in place. Nothing listens until
// a person runs `guard ui` or an ask goes to the owner. Keys and links exist only in memory.
package ui

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"guard/cmd/internal/render"
	"guard/engine"
	"guard/engine/settings"
)

const (
	// anyPort is where the page listens when nobody needs to know its port beforehand.
	anyPort = "127.0.0.1:0"
	// proxiedPort is where it listens for a TLS proxy.
	proxiedPort = "127.0.0.1:8473"

	requestTimeout = 10 * time.Second
	maxRequestBody = 1 << 10
)

// Site serves the page for one engine.
type Site struct {
	engine   *engine.Engine
	style    render.Style
	sessions sessions
	// links holds the held call of each link that can still be used.
	links sync.Map

	mutex  sync.Mutex
	server *http.Server
	// place is what the server was started for, and local its own address.
	place place
	local string
}

// New returns a site that does not listen yet.
func New(served *engine.Engine, userHome string) *Site {
	return &Site{engine: served, style: render.Style{Home: userHome}}
}

// place is where to listen, and the address that the user has exposed, or "".
type place struct{ listen, exposed string }

func placeFor(how settings.Approvals) place {
	p := place{listen: how.Listen, exposed: strings.TrimSuffix(how.URL, "/")}
	address, _ := url.Parse(how.URL) // The settings have checked it.
	switch {
	case p.listen != "":
	case how.URL == "":
		p.listen = anyPort
	case address.Scheme == "http" && address.Port() != "":
		p.listen = address.Host
	default:
		p.listen = proxiedPort
	}
	return p
}

// Entrance is the way in for one browser.
type Entrance struct {
	// URL is the page on this machine.
	URL string `json:"url"`
	// Exposed is the page under approvals.url, if that is set. The two share one ticket.
	Exposed string `json:"exposed,omitempty"`
}

// Admit returns addresses with a ticket that is good once, within [TicketLifetime].
// The caller must make sure that it is a person who asks.
func (s *Site) Admit() (Entrance, error) {
	local, exposed, err := s.listen(s.engine.Approvals())
	if err != nil {
		return Entrance{}, err
	}
	ticket := "/#ticket=" + s.sessions.invite()
	entrance := Entrance{URL: local + ticket}
	if exposed != "" {
		entrance.Exposed = exposed + ticket
	}
	return entrance, nil
}

// listen starts the server, or moves it if the settings have changed.
func (s *Site) listen(how settings.Approvals) (local, exposed string, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	wanted := placeFor(how)
	if s.server != nil && s.place == wanted {
		return s.local, wanted.exposed, nil
	}
	s.stop()
	listener, err := net.Listen("tcp", wanted.listen)
	if err != nil {
		return "", "", fmt.Errorf("%w; name another address as approvals.listen in guard.yaml", err)
	}
	bound := *listener.Addr().(*net.TCPAddr)
	if bound.IP.IsUnspecified() {
		bound.IP = net.IPv4(127, 0, 0, 1)
	}
	s.place, s.local = wanted, "http://"+bound.String()
	server := &http.Server{
		Handler:     guarded(s.routes(), s.local, fmt.Sprint("http://localhost:", bound.Port), wanted.exposed),
		ReadTimeout: requestTimeout, WriteTimeout: 3 * requestTimeout, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10,
	}
	s.server = server
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			slog.Error("the page has stopped", "error", err)
		}
	}()
	return s.local, wanted.exposed, nil
}

// Close stops listening, once the requests that use the engine are answered.
func (s *Site) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stop()
}

func (s *Site) stop() {
	if s.server == nil {
		return
	}
	// A browser's spare connection would hold it for longer.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if s.server.Shutdown(ctx) != nil {
		_ = s.server.Close() // Its only error is that of a listener which is closed already.
	}
	s.server = nil
}

// guarded answers only under the site's own addresses, so that another site cannot reach it by a name of its own or from a visitor's browser.
func guarded(next http.Handler, addresses ...string) http.Handler {
	var hosts, origins []string
	for _, address := range addresses {
		if parsed, err := url.Parse(strings.ToLower(address)); err == nil && address != "" {
			host := strings.TrimSuffix(parsed.Host, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme])
			hosts, origins = append(hosts, host, parsed.Host), append(origins, parsed.Scheme+"://"+host)
		}
	}
	policy := contentPolicy() + "; connect-src 'self'; form-action 'self'; frame-ancestors 'none'"
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("Cache-Control", "no-store")
		header.Set("X-Content-Type-Options", "nosniff")
		// With no-referrer a browser would also withhold a form's Origin.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		switch origin := r.Header.Get("Origin"); {
		case !slices.Contains(hosts, strings.ToLower(r.Host)):
			http.Error(w, "Guard does not answer under this name. Set approvals.url in guard.yaml.", http.StatusMisdirectedRequest)
		case origin != "" && !slices.Contains(origins, origin):
			http.Error(w, "Guard takes no request from another site.", http.StatusForbidden)
		default:
			http.MaxBytesHandler(next, maxRequestBody).ServeHTTP(w, r)
		}
	})
}
