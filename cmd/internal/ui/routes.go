package ui

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"guard/engine"
	"guard/ingest"
)

func (s *Site) routes() http.Handler {
	admitted := http.NewServeMux()
	for pattern, draw := range map[string]view{
		"GET /view/decisions":     s.decisions,
		"GET /view/decision":      s.decision,
		"GET /view/conversations": s.conversations,
		"GET /view/conversation":  s.conversation,
		"GET /view/waiting":       s.waiting,
		"GET /view/count":         s.countWaiting,
		"GET /view/rules":         s.rules,
		"POST /answer":            s.answerOnPage,
	} {
		admitted.Handle(pattern, draw)
	}
	admitted.HandleFunc("GET /pulse", s.pulse)
	admitted.HandleFunc("POST /leave", func(_ http.ResponseWriter, r *http.Request) { s.sessions.extend(keyOf(r), reloadTime) })

	all := http.NewServeMux()
	all.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { respond(w, http.StatusOK, shell()) })
	all.HandleFunc("POST /enter", s.enter)
	all.HandleFunc("GET /ask/{link}", s.showLink)
	all.HandleFunc("POST /ask/{link}", s.useLink)
	all.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if s.sessions.extend(keyOf(r), sessionLifetime) {
			admitted.ServeHTTP(w, r)
		} else {
			turnAway(w)
		}
	})
	return all
}

func keyOf(r *http.Request) string { return r.Header.Get("Guard-Key") }

func turnAway(w http.ResponseWriter) {
	respond(w, http.StatusForbidden, notice("This page is locked",
		g.Text("Its address works once, and not for long. Run "), h.Code(g.Text("guard ui")), g.Text(" in your own terminal for a new one.")))
}

func (s *Site) enter(w http.ResponseWriter, r *http.Request) {
	if key := s.sessions.trade(keyOf(r)); key != "" {
		_, _ = io.WriteString(w, key) // A browser that has left needs none.
	} else {
		turnAway(w)
	}
}

// pulse is all that an open page costs while nothing happens.
func (s *Site) pulse(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(s.engine.Pulse()) // The page asks again.
}

// view draws a part of the page, or nothing if what the page shows is still right.
type view func(*http.Request) (g.Node, error)

func (draw view) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch drawn, err := draw(r); {
	case err != nil:
		respond(w, http.StatusUnprocessableEntity, notice("That did not work", prose(sentence(err))))
	case drawn == nil:
		w.WriteHeader(http.StatusNoContent)
	default:
		respond(w, http.StatusOK, drawn)
	}
}

func sentence(err error) string { return strings.TrimSuffix(err.Error(), ".") + "." }

func respond(w http.ResponseWriter, status int, content g.Node) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = content.Render(w) // It fails only if the browser has left.
}

// pickOf returns the button that was pressed.
func pickOf(r *http.Request) (pick ingest.Pick, valid bool) {
	pick = ingest.Pick(r.PostFormValue("pick"))
	return pick, pick == ingest.PickOnce || pick == ingest.PickDeny
}

func (s *Site) answer(decision string, pick ingest.Pick, where string) (g.Node, error) {
	ask, err := s.engine.Approve(engine.Reply{Decision: decision, Pick: pick, Where: where})
	if err != nil {
		return nil, err
	}
	return answered(ask, pick), nil
}
