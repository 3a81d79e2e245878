package shell

import (
	"iter"
	"slices"

	"guard/ingest"
)

// flows is what the interpreter notes about data beyond the from ids.
type flows struct {
	// filtered holds the reads whose secrets a filter has held back on at least one way.
	filtered []filtering
	// escaped holds the secret reads whose data has reached the model, a file or a host.
	escaped []*ingest.Read
	// shells are the shells that take unknown commands from standard input.
	shells []*ingest.Run
	// unpacked holds the folders into which archives of unknown content have been unpacked.
	unpacked []*ingest.Write
	// secret says that some effect has yielded a secret.
	secret bool
}

type filtering struct {
	read *ingest.Read
	run  *ingest.Run
}

// upstream yields the effects with the given ids, and all whose data flows into them.
func (in *interp) upstream(ids []string) iter.Seq[ingest.Any] {
	return func(yield func(ingest.Any) bool) {
		if len(ids) == 0 {
			return
		}
		for effect := range in.scene.Upstream(ids) {
			if !in.spend(entryBytes) || !yield(effect) {
				return
			}
		}
	}
}

// show notes that data reaches the model.
func (in *interp) show(from []string) {
	for effect := range in.upstream(from) {
		effect.Base().Shown = true
	}
	in.escape(from)
}

// escape notes that data leaves the command's own pipes and variables.
func (in *interp) escape(from []string) {
	if !in.flows.secret {
		return
	}
	for effect := range in.upstream(from) {
		if read, ok := effect.(*ingest.Read); ok && holdsSecret(read) && !slices.Contains(in.flows.escaped, read) {
			in.flows.escaped = append(in.flows.escaped, read)
		}
	}
}

// holdsSecret reports whether an effect is itself the origin of a secret.
func holdsSecret(effect ingest.Any) bool {
	switch e := effect.(type) {
	case *ingest.Get:
		return true
	case *ingest.Read:
		return len(e.Secrets) > 0 || slices.Contains(e.Kinds, "secret_file")
	}
	return false
}

func (in *interp) carriesSecret(from ...string) bool {
	if in.flows.secret {
		for effect := range in.upstream(from) {
			if holdsSecret(effect) {
				return true
			}
		}
	}
	return false
}

// withoutSecrets drops the sources through which a secret comes.
func (in *interp) withoutSecrets(from []string) []string {
	if !in.flows.secret {
		return from
	}
	return slices.DeleteFunc(slices.Clone(from), func(id string) bool { return in.carriesSecret(id) })
}

// partly notes that only a part of some data comes through.
func (in *interp) partly(from []string) {
	if len(in.scene.Effects().Reads) == 0 {
		return
	}
	for effect := range in.upstream(from) {
		if read, ok := effect.(*ingest.Read); ok {
			read.Partial = true
		}
	}
}

// sifted notes which secrets are left of a run's input in its output, and returns the sources that still count.
func (in *interp) sifted(run *ingest.Run, input []string, output string) []string {
	var from, names []string
	for _, h := range in.holesIn(output) {
		if from = union(from, h.from); h.secret != nil {
			names = append(names, h.secret.name)
		}
	}
	exact := in.known(output)
	for effect := range in.upstream(input) {
		read, ok := effect.(*ingest.Read)
		switch {
		case !ok || !holdsSecret(read):
		case !in.reaches(from, read):
			in.flows.filtered = append(in.flows.filtered, filtering{read, run})
		case exact && !slices.Contains(in.flows.escaped, read):
			read.Secrets = slices.DeleteFunc(read.Secrets, func(name string) bool { return !slices.Contains(names, name) })
		}
	}
	for _, id := range input {
		if !in.carriesSecret(id) || in.onlyAlso(id, from) {
			from = union(from, []string{id})
		}
	}
	return from
}

func (in *interp) reaches(from []string, origin ingest.Any) bool {
	for effect := range in.upstream(from) {
		if effect == origin {
			return true
		}
	}
	return false
}

// onlyAlso reports whether every secret that comes through id also comes through the other sources.
func (in *interp) onlyAlso(id string, others []string) bool {
	for effect := range in.upstream([]string{id}) {
		if holdsSecret(effect) && !in.reaches(others, effect) {
			return false
		}
	}
	return true
}

// settleFiltered marks as withheld the reads whose secrets got nowhere.
func (in *interp) settleFiltered() {
	for _, f := range in.flows.filtered {
		if slices.Contains(in.flows.escaped, f.read) || in.isUsed(f.read) {
			continue
		}
		f.read.Withheld, f.read.Partial, f.read.Secrets = true, true, nil
		f.read.Shown = f.read.Shown || f.run.Shown
		for _, runs := range in.scene.Effects().Runs {
			for _, run := range runs {
				if slices.Contains(run.From, f.read.ID) {
					run.From = slices.DeleteFunc(slices.Clone(run.From), func(id string) bool { return id == f.read.ID })
				}
			}
		}
	}
}

// isUsed reports whether a variable has taken a secret from the read.
func (in *interp) isUsed(read *ingest.Read) bool {
	return slices.ContainsFunc(in.scene.Effects().Gets, func(get *ingest.Get) bool { return get.Name != "*" && slices.Contains(get.From, read.ID) })
}
