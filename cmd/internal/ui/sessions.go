package ui

import (
	"crypto/rand"
	"crypto/subtle"
	"slices"
	"sync"
	"time"
)

// TicketLifetime is how long the address that `guard ui` gives waits for its browser.
const TicketLifetime = 2 * time.Minute

const (
	// sessionLifetime is how long a page stays admitted without a request.
	sessionLifetime = 12 * time.Hour
	// reloadTime is how long the key of a page that has gone can be traded for a new one.
	reloadTime = 10 * time.Second
)

// session is one browser tab's admission. A cookie would also go to every other port of this machine,
// so the tab keeps its key in memory and sends it in a header.
type session struct {
	// ticket passes through a terminal and a browser's arguments. It reads nothing: it can only be traded for a key.
	ticket, key string
	// ticketExpires also ends the watch for a second use.
	ticketExpires, expires time.Time
}

type sessions struct {
	mutex sync.Mutex
	all   []*session
}

func same(secret, offered string) bool {
	return secret != "" && subtle.ConstantTimeCompare([]byte(secret), []byte(offered)) == 1
}

// with hands change each session that has not expired.
func (s *sessions) with(change func(*session)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.all = slices.DeleteFunc(s.all, func(had *session) bool { return !time.Now().Before(had.expires) })
	for _, live := range s.all {
		change(live)
	}
}

func (s *sessions) invite() (ticket string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	ticket, expires := rand.Text(), time.Now().Add(TicketLifetime)
	s.all = append(s.all, &session{ticket: ticket, ticketExpires: expires, expires: expires})
	return ticket
}

// trade returns a new key for a fresh ticket or for the last key, and else "".
// A ticket that comes twice may have been stolen, so it ends the session that it began.
func (s *sessions) trade(offered string) (key string) {
	s.with(func(live *session) {
		switch byTicket := same(live.ticket, offered) && time.Now().Before(live.ticketExpires); {
		case byTicket && live.key != "":
			live.expires = time.Time{}
		case byTicket, same(live.key, offered):
			key = rand.Text()
			live.key, live.expires = key, time.Now().Add(sessionLifetime)
		}
	})
	return key
}

// extend reports whether a key is good, and gives it a lifetime from now.
func (s *sessions) extend(key string, lifetime time.Duration) (good bool) {
	s.with(func(live *session) {
		if same(live.key, key) {
			good = true
			// A request that was overtaken by its page's farewell must not undo it.
			if time.Until(live.expires) > reloadTime {
				live.expires = time.Now().Add(lifetime)
			}
		}
	})
	return good
}
