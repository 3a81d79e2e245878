package remote

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/opencontainers/image-spec/specs-go"
	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/registry"
	oras "oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"guard/rego/archive"
)

const maxManifest = 1 << 20

func isRegistry(address string) bool {
	return strings.HasPrefix(address, "oci://") || strings.HasPrefix(address, "oci+http://")
}

// parseReference also returns the registry's own address. Like Docker, it expects no TLS on this machine.
func parseReference(address string) (registry.Reference, *url.URL, error) {
	scheme, name, _ := strings.Cut(address, "://")
	reference, err := registry.ParseReference(name)
	if err != nil {
		return reference, nil, fmt.Errorf("%q is not of the form oci://HOST/NAME:TAG: %w", Shown(address), err)
	}
	reference.Reference = reference.ReferenceOrDefault()
	service := &url.URL{Scheme: "https", Host: reference.Host()}
	if host := service.Hostname(); scheme == "oci+http" || host == "localhost" || net.ParseIP(host).IsLoopback() {
		service.Scheme = "http"
	}
	return reference, service, nil
}

// repository logs in with the credentials or, without any, as docker login has arranged.
func (a Access) repository(address string) (*oras.Repository, error) {
	reference, service, err := parseReference(address)
	if err != nil {
		return nil, err
	}
	client, err := a.client(service)
	if err != nil {
		return nil, err
	}
	login := &auth.Client{Client: client, Cache: auth.NewCache()}
	if docker, err := credentials.NewStoreFromDocker(credentials.StoreOptions{}); err == nil && a.Credentials == nil {
		login.Credential = credentials.Credential(docker)
	}
	return &oras.Repository{Client: login, Reference: reference, PlainHTTP: service.Scheme == "http"}, nil
}

func (a Access) pullImage(ctx context.Context, address, known string) (Download, error) {
	repository, err := a.repository(address)
	if err != nil {
		return Download{}, err
	}
	// Registries do not count a HEAD against their limits on pulls.
	described, err := repository.Resolve(ctx, repository.Reference.Reference)
	if err != nil || described.Digest.String() == known {
		return Download{Version: known}, err
	}
	encoded, err := fetch(ctx, repository, described, maxManifest)
	var manifest oci.Manifest
	if err == nil {
		err = json.Unmarshal(encoded, &manifest)
	}
	if err != nil {
		return Download{}, fmt.Errorf("cannot read the image's manifest: %w", err)
	}
	i := slices.IndexFunc(manifest.Layers, func(layer oci.Descriptor) bool { return layer.MediaType == oci.MediaTypeImageLayerGzip })
	if i < 0 {
		return Download{}, errors.New("the image has no layer of type " + oci.MediaTypeImageLayerGzip)
	}
	packed, err := fetch(ctx, repository, manifest.Layers[i], archive.MaxBytes+1)
	return Download{Archive: packed, Version: described.Digest.String()}, err
}

func fetch(ctx context.Context, repository *oras.Repository, described oci.Descriptor, limit int64) ([]byte, error) {
	body, err := repository.Fetch(ctx, described)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	if described.Size > limit {
		return io.ReadAll(io.LimitReader(body, limit))
	}
	return content.ReadAll(body, described)
}

// pushImage lays the image out as OPA's documentation does.
func (a Access) pushImage(ctx context.Context, address string, packed []byte) error {
	repository, err := a.repository(address)
	if err != nil {
		return err
	}
	config := []byte("{}")
	manifest := oci.Manifest{
		Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: oci.MediaTypeImageManifest,
		Config: content.NewDescriptorFromBytes(oci.MediaTypeImageConfig, config),
		Layers: []oci.Descriptor{content.NewDescriptorFromBytes(oci.MediaTypeImageLayerGzip, packed)},
	}
	manifest.Layers[0].Annotations = map[string]string{oci.AnnotationTitle: "bundle.tar.gz"}
	if err := repository.Push(ctx, manifest.Config, bytes.NewReader(config)); err != nil {
		return err
	}
	if err := repository.Push(ctx, manifest.Layers[0], bytes.NewReader(packed)); err != nil {
		return err
	}
	encoded, err := json.Marshal(manifest)
	if err != nil {
		return err
	}
	described := content.NewDescriptorFromBytes(manifest.MediaType, encoded)
	return repository.PushReference(ctx, described, bytes.NewReader(encoded), repository.Reference.Reference)
}
