package rego

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// sharedDepth is how deep under data.guard, where all layers meet, a layer's own part begins.
const sharedDepth = 3

// Parse returns the layer's modules by their paths, and its data.
func (l Layer) Parse() (map[string]*ast.Module, map[string]any, error) {
	l.Origin = ""
	parsed, err := parse(l)
	if err != nil {
		return nil, nil, err
	}
	return parsed.modules, parsed.data, nil
}

// Roots returns the paths under data that the modules and the data own, as a bundle's manifest lists them.
func Roots(modules map[string]*ast.Module, data map[string]any) []string {
	roots := []string{}
	claims := claimsOf(modules, data)
	for _, path := range slices.Sorted(maps.Keys(claims)) {
		if owner(claims, path[:max(strings.LastIndex(path, "/"), 0)]) == "" {
			roots = append(roots, path)
		}
	}
	return roots
}

// claimsOf returns what is defined, by slash-separated path. Data has no package, and claims all
// under its top key: otherwise a later layer could add to a list that an earlier one's rule trusts.
func claimsOf(modules map[string]*ast.Module, data map[string]any) map[string]*ast.Package {
	claims := map[string]*ast.Package{}
	claimData(claims, nil, data)
	for _, file := range slices.Sorted(maps.Keys(modules)) {
		var keys []string
		for _, part := range modules[file].Package.Path[1:] {
			key, _ := part.Value.(ast.String)
			keys = append(keys, string(key))
		}
		claims[strings.Join(keys, "/")] = modules[file].Package
	}
	return claims
}

func claimData(claims map[string]*ast.Package, path []string, value any) {
	object, isObject := value.(map[string]any)
	if !isObject || len(path) == sharedDepth || len(path) > 0 && path[0] != "guard" {
		claims[strings.Join(path, "/")] = nil
		return
	}
	for key, child := range object {
		claimData(claims, append(slices.Clip(path), key), child)
	}
}

// owner returns the claim at or above a path, or "".
func owner(claims map[string]*ast.Package, path string) string {
	for ; path != ""; path = path[:max(strings.LastIndex(path, "/"), 0)] {
		if _, claimed := claims[path]; claimed {
			break
		}
	}
	return path
}

// checkApart refuses a layer whose Rego or data lies in, at or above the other's.
func checkApart(layer, other *parsedLayer) error {
	for _, path := range slices.Sorted(maps.Keys(layer.claims)) {
		if theirs := owner(other.claims, path); theirs != "" {
			return overlap(layer, path, other, theirs)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(other.claims)) {
		if ours := owner(layer.claims, path); ours != "" {
			return overlap(layer, ours, other, path)
		}
	}
	return nil
}

func overlap(layer *parsedLayer, ours string, other *parsedLayer, theirs string) error {
	taken := "data." + strings.ReplaceAll(theirs, "/", ".")
	if defined := other.claims[theirs]; defined != nil {
		taken = defined.String()
	}
	if defined := layer.claims[ours]; defined != nil {
		return fmt.Errorf("%s: %s overlaps %s of the %s policy; give the package a name of its own", defined.Location, defined, taken, other.Name)
	}
	return fmt.Errorf("%s: its data overlaps %s of the %s policy; move the data", layer.Origin, taken, other.Name)
}

// Overlaps reports whether the two layers cannot be in force together, as two versions of one policy cannot.
func (l Layer) Overlaps(other Layer) bool {
	ours, ourErr := parse(l)
	theirs, theirErr := parse(other)
	return ourErr == nil && theirErr == nil && checkApart(ours, theirs) != nil
}
