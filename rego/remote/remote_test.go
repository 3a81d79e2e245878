package remote_test

import (
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"guard/rego/archive"
	"guard/rego/remote"
)

func TestCredentialsStayWithTheirHost(t *testing.T) {
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "stored"+r.Header.Get("Authorization")+r.Header.Get("X-Key"))
	}))
	defer storage.Close()
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization")+r.Header.Get("X-Key") == "Bearer onetwo" {
			http.Redirect(w, r, storage.URL, http.StatusFound)
		}
	}))
	defer server.Close()
	access := remote.Access{Credentials: map[string]any{"bearer": map[string]any{"token": "one"}}, Headers: map[string]string{"X-Key": "two"}}
	if _, err := access.Pull(t.Context(), server.URL+"?signature=three", ""); err == nil || strings.Contains(err.Error(), "three") {
		t.Errorf("with an unknown certificate: %v", err)
	}

	access.CACert = filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(access.CACert, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := access.Pull(t.Context(), server.URL, ""); err != nil || string(got.Archive) != "stored" {
		t.Errorf("got %q, %v", got.Archive, err)
	}
}

func TestABadDownloadIsRefusedForWhatItIs(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"it is cut off": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "1000")
			_, _ = io.WriteString(w, "\x1f\x8b\x08")
		},
		"it is larger than 16 MiB": func(w http.ResponseWriter, _ *http.Request) {
			for err := error(nil); err == nil; {
				_, err = w.Write(make([]byte, 1<<20))
			}
		},
	} {
		server := httptest.NewServer(handler)
		got, err := remote.Access{}.Pull(t.Context(), server.URL, "")
		if err == nil {
			_, err = archive.Read(got.Archive, nil)
		}
		if server.Close(); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
