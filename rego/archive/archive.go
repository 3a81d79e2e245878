// Package archive writes, signs, reads and verifies OPA bundles, with OPA's own bundle package.
package archive

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/bundle"

	"guard/rego"
)

// MaxBytes bounds a bundle, packed or unpacked.
const MaxBytes = 16 << 20

// LibraryFolder holds a copy of the shipped library for OPA's own tools. It is never part of a layer.
const LibraryFolder = ".shipped"

// builtKey is where the manifest's metadata says when the bundle was built.
const builtKey = "built_at"

// ErrTooLarge refuses a bundle past [MaxBytes].
var ErrTooLarge = fmt.Errorf("it is larger than %d MiB", MaxBytes>>20)

// Bundle is the content of an archive.
type Bundle struct {
	// Layer has the files and the revision.
	rego.Layer
	// Built is zero for a bundle that does not say.
	Built time.Time
}

// Write packs the layer without its tests, and signs it if there is a key.
func Write(content Bundle, key *Key) ([]byte, error) {
	modules, data, err := content.Parse()
	if err != nil {
		return nil, err
	}
	packed := bundle.Bundle{Data: data, Manifest: bundle.Manifest{
		Revision: content.Revision, Roots: new(rego.Roots(modules, data)), RegoVersion: new(1),
		Metadata: map[string]any{builtKey: content.Built.UTC().Format(time.RFC3339Nano)},
	}}
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		// OPA knows the extension only in lower case.
		file := "/" + strings.TrimSuffix(name, path.Ext(name)) + bundle.RegoExt
		packed.Modules = append(packed.Modules, bundle.ModuleFile{URL: file, Path: file, Raw: []byte(content.Files[name]), Parsed: modules[name]})
	}
	if key != nil {
		if err := packed.GenerateSignature(bundle.NewSigningConfig(key.text, key.algorithm, ""), "", false); err != nil {
			return nil, fmt.Errorf("cannot sign; is the key a private one? %w", err)
		}
	}
	var archive bytes.Buffer
	if err := bundle.NewWriter(&archive).Write(packed); err != nil {
		return nil, err
	}
	return archive.Bytes(), checkWhole(archive.Bytes())
}

// Read unpacks an archive. If there are keys, one of them must have signed it.
func Read(archive []byte, keys []*Key) (*Bundle, error) {
	if err := checkWhole(archive); err != nil {
		return nil, err
	}
	if len(keys) == 0 {
		return unpack(reader(archive).WithSkipBundleVerification(true))
	}
	if !Signed(archive) {
		return nil, errors.New("it is not signed")
	}
	var problems []error
	for _, key := range keys {
		const id = "guard"
		trusted := map[string]*bundle.KeyConfig{id: {Key: key.text, Algorithm: key.algorithm}}
		content, err := unpack(reader(archive).WithBundleVerificationConfig(bundle.NewVerificationConfig(trusted, id, "", nil)))
		if err == nil || errors.As(err, new(ast.Errors)) {
			return content, err
		}
		problems = append(problems, err)
	}
	return nil, fmt.Errorf("it was altered, or signed with another key: %w", errors.Join(problems...))
}

// Signed reports whether an archive that can be read carries a signature, whoever's it is.
func Signed(archive []byte) bool {
	for files := loader(archive); ; {
		file, err := files.NextFile()
		if err != nil || bundle.IsSignaturesFile(file.Path()) {
			return err == nil
		}
	}
}

// checkWhole reads to the archive's checksum. OPA stops before it, and bounds each file but not their sum.
func checkWhole(archive []byte) error {
	var size int64
	unpacked, err := gzip.NewReader(bytes.NewReader(archive))
	if err == nil {
		size, err = io.Copy(io.Discard, io.LimitReader(unpacked, MaxBytes+1))
	}
	switch {
	case size > MaxBytes || len(archive) > MaxBytes:
		return ErrTooLarge
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return errors.New("it is cut off")
	case err != nil:
		return fmt.Errorf("it is damaged, or no .tar.gz file: %w", err)
	}
	return nil
}

func loader(archive []byte) bundle.DirectoryLoader { //nolint:ireturn // It is OPA's type.
	return bundle.NewTarballLoaderWithBaseURL(bytes.NewReader(archive), "").WithSizeLimitBytes(MaxBytes)
}

func reader(archive []byte) *bundle.Reader {
	return bundle.NewCustomReader(loader(archive)).WithSizeLimitBytes(MaxBytes)
}

func unpack(from *bundle.Reader) (*Bundle, error) {
	read, err := from.Read()
	if err != nil {
		return nil, err
	}
	if read.Type() != bundle.SnapshotBundleType {
		return nil, errors.New("it is a delta bundle, which cannot be signed or kept")
	}
	content := &Bundle{Layer: rego.Layer{Revision: read.Manifest.Revision, Files: map[string]string{}}}
	for _, module := range read.Modules {
		if name := path.Clean("/" + module.Path); rego.IsSource(name) && !strings.Contains(name, "/"+LibraryFolder+"/") {
			content.Files[name[1:]] = string(module.Raw)
		}
	}
	delete(read.Data, LibraryFolder)
	if len(read.Data) > 0 {
		data, err := json.Marshal(read.Data)
		if err != nil {
			return nil, err
		}
		content.Files["data.json"] = string(data)
	}
	for _, stamp := range []any{read.Manifest.Revision, read.Manifest.Metadata[builtKey]} {
		if built, err := time.Parse(time.RFC3339, fmt.Sprint(stamp)); err == nil {
			content.Built = built
		}
	}
	return content, nil
}
