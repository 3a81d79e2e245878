// Package layers keeps the settings and the policy in force: the shipped rules, the
// machine's and the user's settings, the organisation's bundles, the user's Rego and each repository's own.
//
// What has changed on disk is loaded before the next check. A layer that is broken
// gives a warning, and its last good version stays in force, also after a restart.
package layers

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/google/renameio/v2"
	lru "github.com/hashicorp/golang-lru/v2"

	"guard/engine/settings"
	"guard/rego"
)

const cachedRepositories = 32

// Places says where settings and policy are.
type Places struct {
	// Home is Guard's state folder, which holds the user's guard.yaml and policy.
	Home     string
	UserHome string
	// Machine is the folder with the machine's guard.yaml.
	Machine string
	// Policy, if set, stands in for all Rego but a repository's.
	Policy *rego.Policy
	// Settings, if set, is the file that stands in for the user's guard.yaml.
	Settings string
	// ReadOnly keeps no copy and fetches no bundle.
	ReadOnly bool
}

// write replaces a file in the state folder.
func (p Places) write(path string, content []byte) error {
	if p.ReadOnly {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return renameio.WriteFile(path, content, 0o600)
}

// Loader is safe for concurrent use.
type Loader struct {
	places Places

	mutex                     sync.Mutex
	machine, user, userPolicy *source
	files                     settings.Files
	bundles                   []*bundle
	// bundlesStale says that the settings have changed since the bundles were listed.
	bundlesStale bool
	// prepared is the policy that was compiled last, which may not be in force yet.
	policy, prepared            *rego.Policy
	fileWarnings, layerWarnings []string
	active                      *Active
	repositories                *lru.Cache[string, *repository]
}

// New returns a loader that has read nothing yet.
func New(places Places) *Loader {
	loader := &Loader{places: places, policy: places.Policy}
	loader.machine = loader.newSource(filepath.Join(places.Machine, "guard.yaml"), "")
	loader.user = loader.newSource(cmp.Or(places.Settings, filepath.Join(places.Home, "guard.yaml")), "")
	loader.userPolicy = loader.newSource(filepath.Join(places.Home, "policy"), "")
	// Only a size below 1 fails.
	loader.repositories, _ = lru.NewWithEvict(cachedRepositories, func(_ string, dropped *repository) { dropped.policySource.Close() })
	return loader
}

// Settings returns the machine's and the user's settings, without compiling any policy.
func (l *Loader) Settings() *settings.Merged {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.refreshSettings()
	merged := settings.General(l.files)
	merged.Warnings = slices.Concat(l.fileWarnings, merged.Warnings)
	return merged
}

// For returns what is in force in a working directory, or outside any repository if it is "".
// It fails only if the shipped policy does.
func (l *Loader) For(cwd string) (*Active, error) {
	root := l.repositoryAround(cwd)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if err := l.refresh(); err != nil {
		return nil, err
	}
	if l.active == nil {
		l.active = activate(l.files, l.places.UserHome, slices.Concat(l.fileWarnings, l.layerWarnings), l.policy)
	}
	if root == "" {
		return l.active, nil
	}
	return l.repository(root).on(l), nil
}

// Close stops watching.
func (l *Loader) Close() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.userPolicy.Close()
	l.listBundles(nil)
	l.repositories.Purge()
}

func (l *Loader) refreshSettings() {
	if machineChanged, userChanged := l.machine.refresh(), l.user.refresh(); !machineChanged && !userChanged {
		return
	}
	machine, machineWarnings := l.machine.settings()
	user, userWarnings := l.user.settings()
	l.files, l.fileWarnings = settings.Files{Machine: machine, User: user}, slices.Concat(machineWarnings, userWarnings)
	l.active, l.bundlesStale = nil, true
}

func (l *Loader) refresh() error {
	l.refreshSettings()
	if l.places.Policy != nil {
		return nil
	}
	if bundlesChanged, userChanged := l.refreshBundles(), l.userPolicy.refresh(); bundlesChanged || userChanged || l.policy == nil {
		return l.compile()
	}
	return nil
}
