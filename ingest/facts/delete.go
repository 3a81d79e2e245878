package facts

import (
	"path/filepath"
	"strings"

	"guard/ingest"
	"guard/ingest/disk"
	"guard/ingest/places"
)

// vital folders need no search: nothing that it could find makes their loss worse.
const vital = places.Root | places.Home | places.SystemFolder | places.ProjectParent

// Delete adds a delete. The caller gives Path, Spelled, How and Recursive.
func (s *Scene) Delete(d *ingest.Delete) {
	p := s.locate(&d.Effect, &d.File, false)
	if p.kinds.Any(places.Stream) {
		return
	}
	// Without recursion only an empty folder goes, which loses nothing.
	takes := p.form != folder || d.Recursive || d.How == "move"
	switch {
	case p.path != "" && takes:
		p.kinds |= s.protectedKinds(p)
		s.weigh(d, &p)
		s.remove(p.path)
	case p.path != "" && len(s.list(p.path)) == 0:
		s.remove(p.path)
	case p.place == unplaced && p.kinds.Any(places.BuildOutput) && knownFolder(d.Spelled) != "":
		// Whatever the rest of the path is, no more can be lost than the whole folder.
		whole := s.spotAt(knownFolder(d.Spelled), true)
		s.weigh(&ingest.Delete{How: "matched"}, &whole)
		p.kinds |= whole.kinds & places.Cache
	}
	p.fill(&d.File)
	record(s, &s.effects.Deletes, d)
}

// protectedKinds says whether Guard, an agent's settings or credentials would go with a path.
func (s *Scene) protectedKinds(p spot) places.Kinds {
	kinds := s.guardKinds(p.path)
	if p.form == folder || p.form == link {
		kinds |= s.holdings(p.path, p.path)
	}
	if p.kinds.Any(places.AgentSettings|places.AgentExtension) && installsGuard(p.path, s.look(s.resolve(p.path, true))) {
		kinds |= places.Guard
	}
	return kinds
}

// weigh finds what a delete would lose, and settles the kinds that call its target disposable.
func (s *Scene) weigh(d *ingest.Delete, p *spot) {
	if p.kinds.Any(vital) {
		p.kinds &^= places.Cache | places.BuildOutput
		return
	}
	if s.made(p.path) {
		p.kinds |= places.Made
	}
	switch {
	case !p.exists():
		p.kinds = trustOutput(p.kinds)
		if d.How == "named" && d.Recursive && p.place == inProject && !p.kinds.Any(places.Cache|places.Made) && s.ignores(p.path+"/") {
			p.kinds |= places.Ignored
		}
	case d.How == "move", d.How == "named" && p.form != folder && p.place == inProject:
	default:
		found := s.survey(*p)
		d.Unique, d.Precious = found.unique, found.precious
		if found.ignored {
			p.kinds |= places.Ignored
		}
		if d.Unique.Count > 0 {
			p.kinds &^= places.Cache | places.Made
		} else if d.Precious.Count == 0 {
			p.kinds = trustOutput(p.kinds)
		}
		if found.failed && !p.kinds.Any(places.Cache) {
			p.place = unplaced
		}
	}
}

func (s *Scene) ignores(path string) bool {
	r := s.repoAround("", filepath.Dir(filepath.Clean(path)))
	if r.Repo == nil {
		return false
	}
	ignored, _ := r.Ignored([]string{strings.TrimPrefix(path, r.root+"/")})
	return len(ignored) > 0
}

// count adds a name to a sample.
func count(sample *ingest.Sample, name string) {
	const maxNames = 3
	sample.Count++
	if len(sample.Names) < maxNames {
		sample.Names = append(sample.Names, name)
	}
}

// shortName spells a path relative to the project or the home.
func (s *Scene) shortName(path string) string {
	if rest, ok := disk.Below(path, s.Project()); ok && rest != "" {
		return rest
	}
	if rest, ok := disk.Below(path, s.bearings().home); ok {
		return filepath.Join("~", rest)
	}
	return path
}
