package layers

import (
	"cmp"
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"time"

	"guard/engine/settings"
	"guard/rego"
	"guard/rego/remote"
)

const (
	defaultPoll = time.Minute
	// firstPatience is how long a check waits, once, for a bundle that has never been fetched.
	firstPatience = 1500 * time.Millisecond
	pullPatience  = 2 * time.Minute
)

// refreshBundles follows the settings, and reports whether any bundle's layer may have changed.
func (l *Loader) refreshBundles() (changed bool) {
	if l.bundlesStale {
		l.bundlesStale, changed = false, l.listBundles(settings.General(l.files).Bundles)
	}
	for _, b := range l.bundles {
		changed = b.refresh(l) || changed
		if b.isRemote() && b.kept == nil && !l.places.ReadOnly && (b.state.Checked.IsZero() || b.state.Refused+b.state.Unreachable == "") {
			ctx, cancel := context.WithTimeout(context.Background(), firstPatience)
			download, err := b.Pull(ctx, b.Source, "")
			cancel()
			l.settle(b, b.weigh(download, err, nil, l.layersBefore(b)))
			changed = true
		}
	}
	return changed
}

func (b *bundle) isRemote() bool { return remote.IsAddress(b.Source) }

// listBundles keeps the first entry for each source, so that the user's cannot give the machine's bundle another key.
func (l *Loader) listBundles(entries []settings.Bundle) (changed bool) {
	var listed []*bundle
	for _, entry := range entries {
		if slices.ContainsFunc(listed, func(b *bundle) bool { return b.Source == entry.Source }) {
			continue
		}
		if i := slices.IndexFunc(l.bundles, func(b *bundle) bool { return reflect.DeepEqual(b.Bundle, entry) }); i >= 0 {
			listed = append(listed, l.bundles[i])
		} else {
			listed = append(listed, l.newBundle(entry))
		}
	}
	for _, b := range l.bundles {
		if b.folder != nil && !slices.Contains(listed, b) {
			b.folder.Close()
		}
	}
	changed, l.bundles = !slices.Equal(listed, l.bundles), listed
	return changed
}

// layersBefore returns the layers of the bundles that the settings name before this one.
func (l *Loader) layersBefore(b *bundle) (layers []rego.Layer) {
	for _, earlier := range l.bundles[:max(slices.Index(l.bundles, b), 0)] {
		if earlier.kept != nil {
			layers = append(layers, earlier.kept.Layer)
		} else if earlier.folder != nil && len(earlier.folder.good) > 0 {
			layers = append(layers, earlier.folder.layer(earlier.state.Name, earlier.folder.good))
		}
	}
	return layers
}

// Bundles says how the settings' bundles stand.
func (l *Loader) Bundles() []BundleState {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	states := []BundleState{}
	for _, b := range l.bundles {
		state := b.state
		for _, layer := range l.policy.Layers() {
			if layer.Origin == state.Source {
				state.Revision = layer.Revision
			}
		}
		states = append(states, state)
	}
	return states
}

// Poll keeps the remote bundles up to date until the context ends.
func (l *Loader) Poll(ctx context.Context) {
	var pulls sync.WaitGroup
	defer pulls.Wait()
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for due := map[*bundle]time.Time{}; ; {
		next := map[*bundle]time.Time{}
		for _, b := range l.remoteBundles() {
			if next[b] = due[b]; time.Now().After(due[b]) && b.offers.TryLock() {
				// The jitter keeps a fleet that started together from asking together.
				pause := cmp.Or(b.Poll.Value(), defaultPoll)
				next[b] = time.Now().Add(pause - rand.N(pause/5+1))
				pulls.Go(func() { l.pull(ctx, b) })
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			due = next
		}
	}
}

// Pull asks each remote bundle's service now.
func (l *Loader) Pull(ctx context.Context) []BundleState {
	for _, b := range l.remoteBundles() {
		b.offers.Lock()
		l.pull(ctx, b)
	}
	return l.Bundles()
}

func (l *Loader) remoteBundles() []*bundle {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.refreshSettings(); l.bundlesStale {
		_ = l.refresh() // Only the shipped policy can fail, which the next check reports.
	}
	return slices.DeleteFunc(slices.Clone(l.bundles), func(b *bundle) bool { return !b.isRemote() })
}

// pull keeps checks going while it fetches and compiles. It unlocks b.offers, which the caller has locked.
func (l *Loader) pull(ctx context.Context, b *bundle) {
	defer b.offers.Unlock()
	l.mutex.Lock()
	version, kept, before := b.version, b.kept, l.layersBefore(b)
	l.mutex.Unlock()

	patient, cancel := context.WithTimeout(ctx, pullPatience)
	defer cancel()
	download, err := b.Pull(patient, b.Source, version)
	if ctx.Err() != nil {
		return
	}
	weighed := b.weigh(download, err, kept, before)
	if weighed.content != nil {
		l.prepare(&weighed, b)
	}

	l.mutex.Lock()
	defer l.mutex.Unlock()
	// The key or the entry may have changed meanwhile.
	if b.kept == kept && slices.Contains(l.bundles, b) && l.settle(b, weighed) {
		_ = l.compile() // As in remoteBundles.
	}
}

// prepare compiles the whole policy as it will be with the new version, so that no check has to wait for that.
func (l *Loader) prepare(weighed *offer, b *bundle) {
	l.mutex.Lock()
	parts := l.parts()
	if i := slices.Index(l.bundles, b); i >= 0 {
		parts[i].Layer = weighed.content.Layer
	}
	l.mutex.Unlock()
	if layers := layersOf(parts); !isMadeOf(weighed.policy, layers) {
		weighed.policy, _ = rego.Compile(layers...) // What is wrong with a later layer comes out when it is swapped in.
	}
}
