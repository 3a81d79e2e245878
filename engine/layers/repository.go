package layers

import (
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"guard/rego"
)

// repository is the .guard folder of one project.
type repository struct {
	settingsSource, policySource *source

	// base and extended are what the repository's own parts were last built on.
	base     *Active
	extended *rego.Policy

	policy         *rego.Policy
	policyWarnings []string
	active         *Active
}

// repositoryAround returns the nearest folder at or above cwd that has a .guard of its own, or "".
func (l *Loader) repositoryAround(cwd string) string {
	for folder := cwd; len(folder) > 1 && folder != l.places.UserHome; folder = filepath.Dir(folder) {
		if own := folder + "/.guard"; own != l.places.Home && unix.Access(own, unix.F_OK) == nil {
			return folder
		}
	}
	return ""
}

func (l *Loader) repository(root string) *repository {
	found, cached := l.repositories.Get(root)
	if !cached {
		// A repository's links must not pull the user's files into its policy.
		within, err := filepath.EvalSymlinks(root)
		if err != nil {
			within = root
		}
		found = &repository{
			settingsSource: l.newSource(filepath.Join(root, ".guard", "guard.yaml"), within),
			policySource:   l.newSource(filepath.Join(root, ".guard", "policy"), within),
		}
		l.repositories.Add(root, found)
	}
	return found
}

// on lays the repository's settings and policy over what the loader has in force.
func (r *repository) on(l *Loader) *Active {
	settingsChanged, policyChanged := r.settingsSource.refresh(), r.policySource.refresh()
	if policyChanged || r.extended != l.policy {
		r.policy, r.extended = nil, l.policy
		r.policyWarnings = r.policySource.use(func(files map[string]string) (err error) {
			if len(files) > 0 {
				r.policy, err = l.policy.Extend(r.policySource.layer("repository", files))
			}
			return err
		})
	}
	if settingsChanged || policyChanged || r.base != l.active {
		files, policies := l.files, []*rego.Policy{l.policy}
		own, warnings := r.settingsSource.settings()
		files.Repository = own
		if r.policy != nil {
			policies = append(policies, r.policy)
		}
		r.base = l.active
		r.active = activate(files, l.places.UserHome, slices.Concat(l.fileWarnings, l.layerWarnings, warnings, r.policyWarnings), policies...)
	}
	return r.active
}
