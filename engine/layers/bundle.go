package layers

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"guard/engine/internal/watch"
	"guard/engine/settings"
	"guard/ingest/text"
	"guard/rego"
	"guard/rego/archive"
	"guard/rego/remote"
)

// settling is how long a file may still change without its time showing it.
const settling = 20 * time.Millisecond

// BundleState is how one of the settings' bundles stands.
type BundleState struct {
	Name   string `json:"name"`
	Source string `json:"source"`
	// Revision is the one in force, or "" if none is.
	Revision string `json:"revision"`
	// Checked is when the source was last asked.
	Checked time.Time `json:"checked,omitzero"`
	// Refused says why the source's newest version is not in force.
	Refused string `json:"refused,omitempty"`
	// Unreachable says why the source could not be asked.
	Unreachable string `json:"unreachable,omitempty"`
}

// bundle is one entry of the settings' bundles. The loader's mutex guards it.
type bundle struct {
	settings.Bundle
	// folder is set for a source that is one. The other fields are for archives.
	folder *source

	// keptAt is the last good archive as it was signed, and stateAt what became of the last look at the source.
	keptAt, stateAt string
	state           BundleState
	kept            *archive.Bundle
	// version is the service's name for the kept archive.
	version string
	// changed holds the times at which a local archive and the key's file last changed.
	changed [2]time.Time
	// offers lets one new version at a time be weighed.
	offers sync.Mutex
}

func (l *Loader) newBundle(entry settings.Bundle) *bundle {
	id := sha256.Sum256([]byte(entry.Source))
	base := filepath.Join(l.places.Home, "bundles", fmt.Sprintf("%x", id[:8]))
	b := &bundle{Bundle: entry, keptAt: base + ".tar.gz", stateAt: base + ".json"}
	if stored, err := os.ReadFile(b.stateAt); err == nil {
		_ = json.Unmarshal(stored, &b.state) // A damaged note is as good as none.
	}
	b.state.Name, b.state.Source, b.state.Revision = cmp.Or(entry.Name, "organisation"), remote.Shown(entry.Source), ""
	// With a key only an archive will do, since nobody has signed a folder.
	if !remote.IsAddress(entry.Source) && entry.Key == "" && !isArchive(entry.Source) {
		b.folder = l.newSource(entry.Source, "")
		b.folder.required = true
	}
	return b
}

func isArchive(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return filepath.Ext(path) == ".gz" || filepath.Ext(path) == ".tgz"
	}
	return !info.IsDir()
}

// ReadKeys reads the keys in a PEM file.
func ReadKeys(path, algorithm string) ([]*archive.Key, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	keys, err := archive.ParseKeys(text.Decode(content), algorithm)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return keys, nil
}

// ReadArchive reads as much of a file as it takes for [archive.Read] to judge it.
func ReadArchive(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not an archive", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, archive.MaxBytes+1))
}

// verify reads an archive under the entry's keys.
func (b *bundle) verify(packed []byte) (content *archive.Bundle, err error) {
	var keys []*archive.Key
	if b.KeyIsText() {
		keys, err = archive.ParseKeys(b.Key, b.Algorithm)
	} else if b.Key != "" {
		keys, err = ReadKeys(b.Key, b.Algorithm)
	}
	if err != nil {
		return nil, fmt.Errorf("its key cannot be read: %w", err)
	}
	if content, err = archive.Read(packed, keys); err != nil {
		return nil, err
	}
	content.Name, content.Origin = cmp.Or(b.Name, "organisation"), remote.Shown(b.Source)
	content.Revision = cmp.Or(content.Revision, content.Digest())
	return content, nil
}

// refresh reports whether the bundle's layer may have changed. It asks no service.
func (b *bundle) refresh(l *Loader) bool {
	if b.folder != nil {
		return b.folder.refresh()
	}
	now := [2]time.Time{changeTime(b.Source), changeTime(b.Key)}
	if now == b.changed {
		return false
	}
	if now[1] != b.changed[1] {
		b.restore()
	}
	if b.changed = now; time.Since(now[0]).Abs() < settling {
		b.changed[0] = time.Time{}
	}
	if !remote.IsAddress(b.Source) {
		packed, err := ReadArchive(b.Source)
		l.settle(b, b.weigh(remote.Download{Archive: packed}, err, b.kept, l.layersBefore(b)))
	}
	return true
}

// changeTime is never zero, so that the first look always finds a change.
func changeTime(path string) time.Time {
	if !filepath.IsAbs(path) {
		return time.Unix(0, 0)
	}
	changed, _ := watch.ChangeTime(path)
	return changed
}

// restore verifies the kept archive again, because the user's home is no safer than the network.
func (b *bundle) restore() {
	b.kept, b.version = nil, ""
	packed, err := ReadArchive(b.keptAt)
	if err == nil {
		b.kept, err = b.verify(packed)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		b.state.Refused, b.state.Checked = fmt.Sprintf("the copy in %s: %v", b.keptAt, err), time.Time{}
	}
}

// offer is what came of a look at a bundle's source.
type offer struct {
	remote.Download
	// content is nil unless it is a new version that is fit to be in force.
	content *archive.Bundle
	// policy is the content on top of the layers before it.
	policy               *rego.Policy
	refused, unreachable error
}

// weigh does the slow part of taking a new version on. It changes nothing, and needs no lock.
func (b *bundle) weigh(download remote.Download, unreachable error, kept *archive.Bundle, before []rego.Layer) offer {
	o := offer{Download: download, unreachable: unreachable}
	if unreachable != nil || download.Archive == nil {
		return o
	}
	if stored, _ := ReadArchive(b.keptAt); kept != nil && bytes.Equal(stored, download.Archive) {
		return o
	}
	content, err := b.verify(download.Archive)
	if err == nil && kept != nil && content.OlderThan(kept) {
		err = fmt.Errorf("its revision %s is older than the one in force", content.Revision)
	}
	if err == nil {
		o.policy, err = rego.Compile(append(before, content.Layer)...)
	}
	if o.refused = err; err == nil {
		o.content = content
	}
	return o
}

// settle takes over what was weighed, and writes it down. It reports whether anything has changed for a check.
func (l *Loader) settle(b *bundle, o offer) (changed bool) {
	before := b.warning()
	b.state.Checked, b.state.Unreachable = time.Now(), wording(o.unreachable)
	if o.unreachable == nil {
		b.state.Refused = wording(o.refused)
		if b.version = ""; o.refused == nil {
			b.version = o.Version
		}
	}
	if o.content != nil {
		b.kept, l.prepared = o.content, o.policy
		if err := l.places.write(b.keptAt, o.Archive); err != nil {
			b.state.Unreachable = "no copy can be kept for the next start: " + err.Error()
		}
	}
	note, _ := json.Marshal(b.state)    // Plain fields always encode.
	_ = l.places.write(b.stateAt, note) // Without the note a restart only asks again sooner.
	return o.content != nil || b.warning() != before
}

func wording(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// warning is "" while the newest known version is in force. A laptop without a network is nothing to warn of.
func (b *bundle) warning() string {
	switch {
	case b.state.Refused != "" && b.kept != nil:
		return fmt.Sprintf("the bundle from %s is refused: %s\nRevision %s stays in force.", b.state.Source, b.state.Refused, b.kept.Revision)
	case b.state.Refused != "":
		return fmt.Sprintf("the bundle from %s is refused: %s\nNo version of it is in force.", b.state.Source, b.state.Refused)
	case b.kept == nil:
		return fmt.Sprintf("the bundle from %s is not in force: %s", b.state.Source, cmp.Or(b.state.Unreachable, "`guard bundle pull` fetches it"))
	}
	return ""
}

// part is the bundle's place in the policy.
func (b *bundle) part() part {
	if b.folder != nil {
		return b.folder.part(b.state.Name)
	}
	own := part{use: func(accept func(rego.Layer) error) (warnings []string) {
		if warning := b.warning(); warning != "" {
			warnings = append(warnings, warning)
		}
		if b.kept != nil {
			if err := accept(b.kept.Layer); err != nil {
				warnings = append(warnings, fmt.Sprintf("%v\nThe bundle from %s is not in force.", err, b.state.Source))
			}
		}
		return warnings
	}}
	if b.kept != nil {
		own.Layer = b.kept.Layer
	}
	return own
}
