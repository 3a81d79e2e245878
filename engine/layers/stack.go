package layers

import (
	"maps"
	"slices"

	"guard/rego"
)

// part is one place in the policy above the shipped layer.
type part struct {
	// Layer is its current content, which may be broken or have no files.
	rego.Layer
	// use hands accept the current content or, if that fails, the last good one. It returns warnings.
	use func(accept func(rego.Layer) error) []string
}

// parts lists the organisation's bundles and then the user's policy, which so gives way in a conflict.
func (l *Loader) parts() (parts []part) {
	for _, b := range l.bundles {
		parts = append(parts, b.part())
	}
	return append(parts, l.userPolicy.part("user"))
}

func layersOf(parts []part) (layers []rego.Layer) {
	for _, one := range parts {
		if len(one.Files) > 0 {
			layers = append(layers, one.Layer)
		}
	}
	return layers
}

// compile puts in force each part that fits on those before it.
func (l *Loader) compile() error {
	parts := l.parts()
	// As a rule all parts are good, and one compilation shows that.
	whole, _ := l.compiled(layersOf(parts))
	var accepted []rego.Layer
	var warnings []string
	for _, one := range parts {
		warnings = append(warnings, one.use(func(layer rego.Layer) error {
			if len(layer.Files) == 0 {
				return nil
			}
			layers := append(slices.Clip(accepted), layer)
			if whole == nil || !beginsWith(whole, layers) {
				if _, err := l.compiled(layers); err != nil {
					return err
				}
			}
			accepted = layers
			return nil
		})...)
	}
	policy, err := l.compiled(accepted)
	if err == nil {
		l.policy, l.layerWarnings, l.active = policy, warnings, nil
	}
	return err
}

// compiled spares the work if the layers are those in force, or those compiled last.
func (l *Loader) compiled(layers []rego.Layer) (*rego.Policy, error) {
	for _, known := range []*rego.Policy{l.policy, l.prepared} {
		if isMadeOf(known, layers) {
			return known, nil
		}
	}
	policy, err := rego.Compile(layers...)
	if err == nil {
		l.prepared = policy
	}
	return policy, err
}

func isMadeOf(policy *rego.Policy, layers []rego.Layer) bool {
	return policy != nil && len(policy.Layers()) == 1+len(layers) && beginsWith(policy, layers)
}

// beginsWith reports whether the layers are the first ones above the policy's shipped layer.
func beginsWith(policy *rego.Policy, layers []rego.Layer) bool {
	own := policy.Layers()[1:]
	return len(own) >= len(layers) && slices.EqualFunc(own[:len(layers)], layers, func(have, want rego.Layer) bool {
		return have.Name == want.Name && have.Origin == want.Origin && maps.Equal(have.Files, want.Files) &&
			(want.Revision == "" || have.Revision == want.Revision)
	})
}
