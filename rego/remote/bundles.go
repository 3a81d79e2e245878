package remote

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"guard/rego/archive"
)

// Download is a bundle as a service gave it. Nothing has verified it yet.
type Download struct {
	// Archive is nil if the service still has the version that was known.
	Archive []byte
	// Version is the service's own name for the content.
	Version string
}

// IsAddress reports whether a bundle's source is a service, and not a path.
func IsAddress(source string) bool { return strings.Contains(source, "://") }

// CheckAddress names what is wrong with a bundle's address.
func CheckAddress(address string) error {
	if isRegistry(address) {
		_, _, err := parseReference(address)
		return err
	}
	if CheckURL(address) != nil {
		return fmt.Errorf("%q is not an address such as oci://HOST/NAME:TAG or https://HOST/bundle.tar.gz", Shown(address))
	}
	return nil
}

// CheckURL refuses all but an HTTP address.
func CheckURL(address string) error {
	if parsed, err := url.Parse(address); err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return fmt.Errorf("%q is not an address that begins with https:// or http://", Shown(address))
	}
	return nil
}

// Pull fetches a bundle, unless the service still has the known version.
// A bundle that is too large or cut off comes as far as it takes for [archive.Read] to see that.
func (a Access) Pull(ctx context.Context, address, known string) (Download, error) {
	if err := CheckAddress(address); err != nil {
		return Download{}, err
	}
	if isRegistry(address) {
		return a.pullImage(ctx, address, known)
	}
	header := http.Header{"Prefer": {"modes=snapshot"}, "Accept-Encoding": {"identity"}}
	if known != "" {
		header.Set("If-None-Match", known)
	}
	body, answered, err := a.Do(ctx, http.MethodGet, address, header, nil, archive.MaxBytes+1)
	switch {
	case errors.Is(err, StatusError(http.StatusNotModified)):
		return Download{Version: known}, nil
	case errors.Is(err, io.ErrUnexpectedEOF) && body != nil:
		return Download{Archive: body}, nil
	}
	return Download{Archive: body, Version: answered.Get("ETag")}, err
}

// Push uploads a bundle to a registry, or with PUT to an HTTP address.
func (a Access) Push(ctx context.Context, address string, packed []byte) error {
	if err := CheckAddress(address); err != nil {
		return err
	}
	if isRegistry(address) {
		return a.pushImage(ctx, address, packed)
	}
	_, _, err := a.Do(ctx, http.MethodPut, address, http.Header{"Content-Type": {"application/gzip"}}, packed, 0)
	return err
}
