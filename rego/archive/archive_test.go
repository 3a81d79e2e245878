package archive_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"guard/rego"
	"guard/rego/archive"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pair(key crypto.Signer) (private *archive.Key, public string) {
	encoded := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(key))})
	return must(archive.ParseKeys(string(encoded), ""))[0],
		string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: must(x509.MarshalPKIXPublicKey(key.Public()))}))
}

func sample() archive.Bundle {
	return archive.Bundle{Built: time.Date(2027, 1, 2, 3, 4, 5, 6, time.UTC), Layer: rego.Layer{Revision: "v2", Files: map[string]string{
		"rules/a.rego": "package guard.rules.a\n\nfindings contains 1\n", "rules/a_test.rego": "package a_test\n",
		"acme/data.yaml": "hosts: [a.example]\nlimit: 10000000\nshare: 0.5\nhtml: <é>",
	}}}
}

func TestEveryKindOfKeySignsAndVerifies(t *testing.T) {
	_, edwards, _ := ed25519.GenerateKey(rand.Reader)
	_, retired := pair(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)))
	for name, key := range map[string]crypto.Signer{
		"P-256": must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), "P-521": must(ecdsa.GenerateKey(elliptic.P521(), rand.Reader)), "Ed25519": edwards,
	} {
		private, public := pair(key)
		got, err := archive.Read(must(archive.Write(sample(), private)), must(archive.ParseKeys(retired+public, "")))
		want := sample()
		want.Files = map[string]string{
			"rules/a.rego": want.Files["rules/a.rego"],
			"data.json":    `{"acme":{"hosts":["a.example"],"html":"\u003cé\u003e","limit":10000000,"share":0.5}}`,
		}
		if diff := cmp.Diff(&want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

// repacked returns the archive with its files changed.
func repacked(packed []byte, change func(files map[string]string)) []byte {
	files := map[string]string{}
	for reader := tar.NewReader(must(gzip.NewReader(bytes.NewReader(packed)))); ; {
		header, err := reader.Next()
		if err != nil {
			break
		}
		files[header.Name] = string(must(io.ReadAll(reader)))
	}
	change(files)
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	writer := tar.NewWriter(packer)
	for name, content := range files {
		must(0, writer.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
		must(io.WriteString(writer, content))
	}
	must(0, writer.Close())
	must(0, packer.Close())
	return out.Bytes()
}

func TestWhatIsRefused(t *testing.T) {
	private, public := pair(must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)))
	keys, good := must(archive.ParseKeys(public, "")), must(archive.Write(sample(), private))
	for name, test := range map[string]struct {
		change func(files map[string]string)
		want   string
	}{
		"a changed rule": {func(files map[string]string) { files["/rules/a.rego"] += "#" }, "altered"},
		"a removed rule": {func(files map[string]string) { delete(files, "/rules/a.rego") }, "altered"},
		"an added rule":  {func(files map[string]string) { files["/b.rego"] = "package guard.rules.a" }, "altered"},
		"changed data":   {func(files map[string]string) { files["/data.json"] = "{}" }, "altered"},
		"a raised revision": {func(files map[string]string) {
			files["/.manifest"] = strings.Replace(files["/.manifest"], "v2", "v9", 1)
		}, "altered"},
		"a delta":            {func(files map[string]string) { files["/patch.json"] = `{"data": [{"op": "remove", "path": "/acme"}]}` }, "delta"},
		"no signature":       {func(files map[string]string) { delete(files, "/.signatures.json") }, "not signed"},
		"an empty signature": {func(files map[string]string) { files["/.signatures.json"] = "{}" }, "missing .signatures.json"},
		"large once unpacked": {func(files map[string]string) {
			files["/a"], files["/b"] = strings.Repeat(" ", archive.MaxBytes/2), strings.Repeat(" ", archive.MaxBytes/2)
		}, "larger than"},
	} {
		if _, err := archive.Read(repacked(good, test.change), keys); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %s", name, err, test.want)
		}
	}
	for length := range len(good) {
		if _, err := archive.Read(good[:length], keys); err == nil || err.Error() != "it is cut off" {
			t.Fatalf("%d of %d bytes: %v", length, len(good), err)
		}
	}
	if _, err := archive.Read([]byte("<html>Please log in</html>"), keys); err == nil || !strings.Contains(err.Error(), "no .tar.gz") {
		t.Error(err)
	}
}

func TestOlderThan(t *testing.T) {
	at := func(revision string, day int) *archive.Bundle {
		built := &archive.Bundle{Layer: rego.Layer{Revision: revision}}
		if day > 0 {
			built.Built = time.Date(2027, 1, day, 0, 0, 0, 0, time.UTC)
		}
		return built
	}
	for _, test := range []struct {
		offered, inForce *archive.Bundle
		older            bool
	}{
		{at("9", 2), at("10", 1), true},
		{at("10", 1), at("9", 2), false},
		{at("v1.9.0", 0), at("v1.10", 0), true},
		{at("r1", 0), at("r2", 0), true},
		{at("7", 1), at("7", 2), true},
		{at("f00", 1), at("abc", 2), true},
		{at("1234567", 2), at("7654321", 1), false},
		{at("f00", 0), at("abc", 2), false},
	} {
		if test.offered.OlderThan(test.inForce) != test.older {
			t.Errorf("%+v against %+v", test.offered, test.inForce)
		}
	}
}
