package engine

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"sync"
	"time"

	"guard/graph"
	"guard/ingest/secrets"
)

// refreshAfter is how often a secret that keeps turning up is stored again, so that retention spares it.
const refreshAfter = time.Hour

// vault recognises the secrets that have been seen. It holds none of their values.
type vault struct {
	key   []byte
	index *secrets.Index

	mutex sync.RWMutex
	known map[uint64]graph.Secret
}

func openVault(store *graph.Store) (*vault, error) {
	stored, err := store.Secrets()
	v := &vault{key: store.HashKey(), index: secrets.NewIndex(store.HashKey()), known: map[uint64]graph.Secret{}}
	for _, secret := range stored {
		v.known[secret.ID] = secret
		v.index.Add(secret.ID, secret.Prints)
	}
	return v, err
}

// hash is a keyed hash, so that what it stands for cannot be guessed from it elsewhere.
func (v *vault) hash(value []byte) []byte {
	mac := hmac.New(sha256.New, v.key)
	mac.Write(value)
	return mac.Sum(nil)
}

// learn reports whether the secret has to be stored. Only the user's own files can change a known secret's
// services: otherwise any text that pairs the key with a host would make that host its own.
func (v *vault) learn(found secrets.Secret, usersOwn bool, now time.Time) (graph.Secret, bool) {
	id := binary.BigEndian.Uint64(v.hash([]byte(found.Value)))
	v.mutex.Lock()
	defer v.mutex.Unlock()
	secret, known := v.known[id]
	if !known {
		secret = graph.Secret{ID: id, Name: found.Name, Kind: found.Kind, Services: found.Services, Prints: v.index.Prints(found.Value)}
		v.index.Add(id, secret.Prints)
	}
	if usersOwn && !slices.Equal(secret.Services, found.Services) {
		secret.Services, secret.Time = found.Services, time.Time{}
	}
	v.known[id] = secret
	stale := now.Sub(secret.Time) > refreshAfter
	secret.Time = now
	return secret, stale
}

// stored notes that secrets have reached the store, with the node that saw them.
func (v *vault) stored(learned map[uint64]graph.Secret, node graph.ID) {
	if len(learned) == 0 {
		return
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, secret := range learned {
		secret.Node = cmp.Or(secret.Node, node)
		v.known[secret.ID] = secret
	}
}

func (v *vault) forget(expired []graph.Secret) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, secret := range expired {
		delete(v.known, secret.ID)
		v.index.Remove(secret.ID)
	}
}

// sighting is a known secret in some text.
type sighting struct {
	graph.Secret
	// spelling is the part of the text that gives it away.
	spelling string
}

func (v *vault) recognise(text string) (sightings []sighting) {
	for _, match := range v.index.Match(text) {
		v.mutex.RLock()
		sightings = append(sightings, sighting{v.known[match.ID], text[match.Start:match.End]})
		v.mutex.RUnlock()
	}
	return sightings
}

// masked returns the text with its known secrets masked.
func (v *vault) masked(text string) string {
	var known mask
	for _, seen := range v.recognise(text) {
		known.add(seen.spelling)
	}
	return known.apply(text)
}
