package rego

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/util"
	"golang.org/x/sync/errgroup"

	"guard/bundles"
)

// Layer is policy from one source, laid out like an OPA bundle.
type Layer struct {
	// Name says whose policy it is, such as "shipped" or "user".
	Name string `json:"name"`
	// Origin is put before the files' names in messages.
	Origin string `json:"origin"`
	// Revision identifies the content. If it is empty, a digest of the files stands in.
	Revision string `json:"revision"`
	// Files holds the text of Rego files, data.json and data.yaml by slash-separated path. Tests are skipped.
	Files map[string]string `json:"files"`
}

// ShippedName is the name of the layer that comes with Guard.
const ShippedName = "shipped"

// Shipped returns the layer that comes with Guard.
var Shipped = sync.OnceValue(func() Layer {
	layer := Layer{Name: ShippedName, Files: embedded("guard", IsSource)}
	layer.Revision = layer.Digest()
	return layer
})

// embedded reads the chosen files in one folder of the shipped policy.
func embedded(folder string, chosen func(name string) bool) map[string]string {
	files := map[string]string{}
	// An embedded file system cannot fail.
	_ = fs.WalkDir(bundles.FS, folder, func(name string, _ fs.DirEntry, _ error) error {
		if chosen(name) {
			source, _ := fs.ReadFile(bundles.FS, name)
			files[name] = string(source)
		}
		return nil
	})
	return files
}

var parseShipped = sync.OnceValues(func() (*parsedLayer, error) { return parse(Shipped()) })

// IsSource reports whether a file of that name is part of a layer.
func IsSource(name string) bool {
	base := strings.ToLower(path.Base(name))
	if strings.HasSuffix(base, ".rego") {
		return !IsTest(base) && !strings.HasPrefix(base, ".")
	}
	return base == "data.json" || base == "data.yaml" || base == "data.yml"
}

// IsTest reports whether a file of that name holds Rego unit tests.
func IsTest(name string) bool { return strings.HasSuffix(strings.ToLower(name), "_test.rego") }

// Digest is a short hash of the layer's files.
func (l Layer) Digest() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(l.Files)) {
		parts = append(parts, name, l.Files[name])
	}
	return digest(parts...)[:6]
}

// Source returns the text of the file that a finding or a package names.
func (l Layer) Source(file string) (string, bool) {
	source, found := l.Files[strings.TrimPrefix(strings.TrimPrefix(file, l.Origin), "/")]
	return source, found
}

type parsedLayer struct {
	Layer
	// modules and sources go by the names that messages use.
	modules map[string]*ast.Module
	sources map[string]string
	data    map[string]any
	claims  map[string]*ast.Package
	// support is a digest of all but the rules and the labels.
	support string
}

func parse(layer Layer) (*parsedLayer, error) { return parseChosen(layer, IsSource) }

func parseChosen(layer Layer, chosen func(name string) bool) (*parsedLayer, error) {
	if layer.Revision == "" {
		layer.Revision = layer.Digest()
	}
	parsed := &parsedLayer{Layer: layer, sources: map[string]string{}, data: map[string]any{}}
	for _, name := range slices.Sorted(maps.Keys(layer.Files)) {
		file := name
		if layer.Origin != "" {
			file = layer.Origin + "/" + name
		}
		switch {
		case !chosen(name):
		case strings.EqualFold(path.Ext(name), ".rego"):
			parsed.sources[file] = layer.Files[name]
		default:
			if err := addData(parsed.data, path.Dir(name), layer.Files[name]); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	var err error
	if parsed.modules, err = parseModules(parsed.sources); err != nil {
		return nil, err
	}
	parsed.claims, parsed.support = claimsOf(parsed.modules, parsed.data), digest(fmt.Sprint(parsed.data))
	for _, file := range slices.Sorted(maps.Keys(parsed.modules)) {
		if !isEntry(parsed.modules[file]) {
			parsed.support = digest(parsed.support, parsed.sources[file])
		}
	}
	return parsed, nil
}

func parseModules(sources map[string]string) (map[string]*ast.Module, error) {
	files := slices.Sorted(maps.Keys(sources))
	modules, failures := make([]*ast.Module, len(files)), make([]error, len(files))
	options := ast.ParserOptions{ProcessAnnotation: true, Capabilities: Capabilities()}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		group.Go(func() error {
			modules[i], failures[i] = ast.ParseModuleWithOpts(file, sources[file], options)
			return nil
		})
	}
	_ = group.Wait() // The failures are kept by file, so that the same one is always reported.
	byFile := map[string]*ast.Module{}
	for i, file := range files {
		if failures[i] != nil {
			return nil, explained(failures[i])
		}
		byFile[file] = modules[i]
	}
	return byFile, nil
}

// addData puts a data file's document where OPA would: at the path of its folder.
func addData(data map[string]any, folder, source string) error {
	var document any
	if err := util.Unmarshal([]byte(source), &document); err != nil {
		return err
	}
	if folder != "." {
		for _, key := range slices.Backward(strings.Split(folder, "/")) {
			document = map[string]any{key: document}
		}
	}
	object, isObject := document.(map[string]any)
	if !isObject && document != nil {
		return fmt.Errorf("the top data file must hold an object, not %T", document)
	}
	return mergeData(data, object, "data")
}

// mergeData adds to into what from holds, and refuses to change a value. It shares no object with from.
func mergeData(into, from map[string]any, at string) error {
	for key, value := range from {
		object, isObject := value.(map[string]any)
		if _, taken := into[key]; !taken && !isObject {
			into[key] = value
			continue
		} else if !taken {
			into[key] = map[string]any{}
		}
		existing, mergeable := into[key].(map[string]any)
		if !mergeable || !isObject {
			return fmt.Errorf("%s.%s is already defined; give the data another name", at, key)
		}
		if err := mergeData(existing, object, at+"."+key); err != nil {
			return err
		}
	}
	return nil
}
