package facts

import (
	"path/filepath"
	"slices"
	"strings"

	"guard/ingest"
	"guard/ingest/places"
	"guard/ingest/secrets"
)

const (
	// maxTreeReads bounds the ordinary files of a call's folders that get a read each, and maxTreeSecrets a folder's secret ones.
	maxTreeReads   = 4096
	maxTreeSecrets = 64
	maxTreeVisits  = 20_000
	// maxGlanceVisits keeps a recursive search, which agents make all day, quick.
	maxGlanceVisits = 300

	mayHoldSecret = places.SecretFile | places.TokenConfig
)

// Read adds a read. The caller gives Path, Spelled, Recursive, Partial and Withheld.
// A device such as /dev/null yields no effect, and the ID stays "". Likewise for Write and Delete.
func (s *Scene) Read(r *ingest.Read) {
	p := s.locate(&r.Effect, &r.File, true)
	if p.kinds.Any(places.Stream) {
		return
	}
	if p.kinds.Any(mayHoldSecret) {
		p.kinds |= s.guardKinds(p.path) & places.Guard
		for _, secret := range s.inspect(&p) {
			if !r.Withheld && !slices.Contains(r.Secrets, secret.Name) {
				r.Secrets = append(r.Secrets, secret.Name)
			}
		}
	}
	p.fill(&r.File)
	r.From = append(slices.Clip(r.From), p.writes...)
	if p.form == folder && r.Recursive {
		s.find(p.path).each(p.path, func(path string, n *node) {
			if path != p.path {
				r.From = append(r.From, n.writes...)
			}
		})
	}
	record(s, &s.effects.Reads, r)
	if p.form == file {
		put(&s.readings, r.ID, p.view)
	}
}

// Fresh says whether all that a read yields is known text which this call has written.
func (s *Scene) Fresh(r *ingest.Read) bool {
	v, ok := s.readings[r.ID]
	return ok && v.disk == "" && !v.opaque
}

// inspect returns the secrets in a file that may hold some, and corrects its kinds by what it holds.
func (s *Scene) inspect(p *spot) []secrets.Secret {
	content, whole := p.text()
	found, ok := s.loaded[content]
	if !ok {
		found = secrets.FindInFile(content)
		put(&s.loaded, content, found)
		s.secrets = append(s.secrets, found...)
	}
	switch {
	case whole && onlyPublic(content) && !p.kinds.Any(places.CredentialStore):
		p.kinds &^= places.SecretFile | places.KeyFile
		return nil
	case len(found) > 0:
		p.kinds |= places.SecretFile
	case whole && p.kinds&places.Secret == places.EnvFile:
		p.kinds &^= places.SecretFile
	}
	return found
}

// onlyPublic says whether a file holds certificates or public keys, and no private key.
func onlyPublic(content string) bool {
	return strings.HasPrefix(strings.TrimSpace(content), "-----BEGIN ") && !strings.Contains(content, "PRIVATE KEY") && !strings.Contains(content, "Static key")
}

// ReadTree adds the read of a file or folder whose whole content flows on, as into an archive, a copy or an upload.
// It returns the ids of that read and of the reads of the files within. If there are too many, it sets Unlisted.
func (s *Scene) ReadTree(r *ingest.Read) (ids []string) {
	inner := ingest.Read{Effect: r.Effect, Withheld: r.Withheld, Partial: r.Partial}
	if entry, _ := s.Stat(r.Path); entry.Dir && r.Machine == "" {
		r.Recursive = true
	}
	s.Read(r)
	if r.ID == "" {
		return nil
	}
	ids = []string{r.ID}
	if !r.Dir {
		return ids
	}
	secret, plain, whole := s.filesIn(r.Path, maxTreeVisits)
	room := max(maxTreeReads-len(s.effects.Reads), 0)
	r.Unlisted, plain = !whole || len(plain) > room, plain[:min(len(plain), room)]
	for _, path := range slices.Concat(secret, plain) {
		read := inner
		read.File = ingest.File{Path: path, Spelled: filepath.Join(r.Spelled, strings.TrimPrefix(path, r.Path))}
		s.Read(&read)
		ids = append(ids, read.ID)
	}
	return ids
}

// SecretFiles returns the files near the top of a folder that may hold secrets. It is meant for a recursive search,
// whose output is scanned in any case, and adds no effect.
func (s *Scene) SecretFiles(path string) []string {
	if !filepath.IsAbs(path) {
		return nil
	}
	secret, _, _ := s.filesIn(s.resolve(path, true), maxGlanceVisits)
	return secret
}

func (s *Scene) filesIn(root string, limit int) (secret, plain []string, whole bool) {
	skipped := false
	whole = s.search(root, limit, s.list, func(path string, f form) bool {
		kinds := s.kindsByName(path)
		switch {
		case f == folder:
			return !kinds.Any(places.Cache | places.GitDir)
		case kinds.Any(mayHoldSecret) && len(secret) < maxTreeSecrets:
			secret = append(secret, path)
		case f == file && len(plain) < maxTreeReads:
			plain = append(plain, path)
		case f == file:
			skipped = true
		}
		return false
	})
	return secret, plain, whole && !skipped
}
