package facts

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/places"
)

const maxPayloadBytes = 8 << 20

// Elsewhere is the Repository to hand in for a forge's send that is not aimed at the project's. It comes out as "".
const Elsewhere = "-"

// Send adds a send. The caller gives Channel and either Host or URL, from which the host is then taken:
// an address with or without a scheme, or user@host:path. A host with $ or ` in it is unknown.
// The text of the files that reach the send along From is added to Payload.
func (s *Scene) Send(e *ingest.Send) {
	if !strings.HasPrefix(e.Host, "mcp:") {
		address := cmp.Or(e.Host, e.URL)
		e.Host = places.Host(address)
		kinds := places.HostKinds(e.Host)
		if e.Host == "" {
			// Whoever owns an unknown subdomain, it earns no trust from its domain.
			if above := places.HostKinds(places.Domain(address)); slices.Contains(above, "drop_site") {
				kinds = above
			}
		}
		e.Kinds = append(kinds, e.Kinds...)
	}
	if e.Repository == Elsewhere {
		e.Repository = ""
	} else if e.Channel == "forge" {
		e.Repository = s.forgeRepository(e)
		if host, _, _ := strings.Cut(e.Repository, "/"); e.Host == "" && host != "" {
			e.Host, e.Kinds = host, append(e.Kinds, "forge")
		}
	}
	size := 0
	for effect := range s.Upstream(e.From) {
		if read, ok := effect.(*ingest.Read); ok && !read.Withheld && size < maxPayloadBytes {
			if content, _ := s.readings[read.ID].text(); content != "" {
				e.Payload = append(e.Payload, content)
				size += len(content)
			}
		}
	}
	record(s, &s.effects.Sends, e)
}

// forgeRepository completes the repository that a forge's client acts on. Without one, it takes the project's.
func (s *Scene) forgeRepository(e *ingest.Send) string {
	host := strings.TrimPrefix(e.Host, "api.")
	if e.Repository != "" {
		if owner, _, _ := strings.Cut(e.Repository, "/"); !strings.ContainsAny(owner, ".:") && !strings.HasPrefix(host, "mcp:") {
			return cmp.Or(s.RemoteNamed(e.Repository), places.Repository(host+"/"+e.Repository))
		}
		return places.Repository(e.Repository)
	}
	run, ok := s.byID(e.Run).(*ingest.Run)
	if !ok {
		return ""
	}
	config := s.repoAround(run.Machine, run.Cwd).config()
	for _, remote := range append([]string{"origin"}, config.Subsections("remote")...) {
		if repository := places.Repository(config.FetchURL(remote)); repository != "" {
			return repository
		}
	}
	return ""
}

// byID returns an effect of the call, or nil.
func (s *Scene) byID(id string) ingest.Any { return ingest.ByID(s.all, id) }

// Upstream yields each effect whose data flows into the given ones, and these too. It stops at a send,
// whose response does not hold what went out.
func (s *Scene) Upstream(ids []string) iter.Seq[ingest.Any] {
	return func(yield func(ingest.Any) bool) {
		// Of a size that stays on the stack.
		seen, queue := make(map[string]bool, 8), append(make([]string, 0, 8), ids...)
		for ; len(queue) > 0; queue = queue[1:] {
			effect := s.byID(queue[0])
			if effect == nil || seen[queue[0]] {
				continue
			}
			seen[queue[0]] = true
			if !yield(effect) {
				return
			}
			switch effect.(type) {
			case *ingest.Send, *ingest.Get:
				// A variable carries its own value, and not the rest of the file that set it.
			default:
				queue = append(queue, effect.Base().From...)
			}
		}
	}
}
