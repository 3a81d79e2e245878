package secrets

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"flag"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The seed is fixed unless the command line gives another.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func indexOf(values ...string) *Index {
	x := NewIndex([]byte("key"))
	for id, value := range values {
		x.Add(uint64(id), x.Prints(value))
	}
	return x
}

func broken(text string, width int, separator string) string {
	return string(bytes.Join(slices.Collect(slices.Chunk([]byte(text), width)), []byte(separator)))
}

var encoders = map[string]func([]byte) string{
	"plain":          func(b []byte) string { return string(b) },
	"base64":         base64.StdEncoding.EncodeToString,
	"base64 for URL": base64.RawURLEncoding.EncodeToString,
	"wrapped base64": func(b []byte) string { return broken(base64.StdEncoding.EncodeToString(b), 10, "\r\n") },
	"escaped base64": func(b []byte) string { return url.QueryEscape(base64.StdEncoding.EncodeToString(b)) },
	"base64 twice": func(b []byte) string {
		return base64.StdEncoding.EncodeToString(base64.StdEncoding.AppendEncode(nil, b))
	},
	"base32":      func(b []byte) string { return strings.ToLower(base32.StdEncoding.EncodeToString(b)) },
	"hex":         hex.EncodeToString,
	"hex dump":    func(b []byte) string { return fmt.Sprintf("% X", b) },
	"DNS labels":  func(b []byte) string { return broken(hex.EncodeToString(b), 9, ".") + ".a.test" },
	"URL":         func(b []byte) string { return url.QueryEscape(string(b)) },
	"all escaped": func(b []byte) string { return "%" + broken(hex.EncodeToString(b), 2, "%") },
}

func TestMatchFindsPiecesUnderEncodings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := "7q" + random(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(6, 100).Draw(t, "length"), alnums+"-_+/!&")
		x := indexOf(value)
		if len(x.Prints(value)) == 0 {
			t.Skip("too plain to recognise")
		}
		piece := value[rapid.IntRange(0, max(0, len(value)-pieceBytes)).Draw(t, "start"):][:min(len(value), pieceBytes)]
		around := rapid.StringMatching(`[ -~]{0,9}`)
		encoder := rapid.SampledFrom(slices.Sorted(maps.Keys(encoders))).Draw(t, "encoder")
		text := "curl a.test/" + encoders[encoder]([]byte(around.Draw(t, "before")+piece+around.Draw(t, "after")))
		matches := x.Match(text)
		if len(matches) != 1 {
			t.Fatalf("%s: got %v", text, matches)
		}
		if rest := text[:matches[0].Start] + "…" + text[matches[0].End:]; x.Match(rest) != nil {
			t.Fatalf("%s is left", rest)
		}
	})
}

func TestPublicPartsDoNotMatch(t *testing.T) {
	account := "51" + random(30, 15, alnums)
	claims := "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJpc3MiOiJzaG9wIiwicm9sZSI6ImFkbWluIn0."
	for value, public := range map[string]string{
		"https://hooks.internal.test/services/" + apiKey: "https://hooks.internal.test/services/other",
		"postgres://application:" + apiKey + "@db.test/": "postgres://application:other@db.test/",
		"sk_live_" + account + apiKey:                    "pk_live_" + account + hex64,
		claims + apiKey:                                  claims + hex64,
		"postgres":                                       "docker run postgres",
		"shop_dev":                                       "createdb shop_dev",
		"12345678":                                       "run 12345678",
	} {
		x := indexOf(value)
		if got := x.Match(public); got != nil {
			t.Errorf("%s matches %s", public, value)
		}
		if len(value) > pieceBytes && x.Match(value) == nil {
			t.Errorf("%s does not match itself", value)
		}
	}
}

func TestKeysMatchOnlyThemselves(t *testing.T) {
	for name, generate := range map[string]func() (private, public any){
		"RSA":     func() (any, any) { key, _ := rsa.GenerateKey(rand.Reader, 1024); return key, key.Public() },
		"ECDSA":   func() (any, any) { key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader); return key, key.Public() },
		"Ed25519": func() (any, any) { public, key, _ := ed25519.GenerateKey(rand.Reader); return key, public },
	} {
		encode := func() (string, string) {
			key, public := generate()
			keyBytes, _ := x509.MarshalPKCS8PrivateKey(key)
			publicBytes, _ := x509.MarshalPKIXPublicKey(public)
			return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyBytes})),
				string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: publicBytes}))
		}
		key, public := encode()
		other, _ := encode()
		x := indexOf(Find(key)[0].Value)
		if x.Match(public+other) != nil {
			t.Errorf("%s: the public key or another key matches", name)
		}
		if x.Match(base64.StdEncoding.EncodeToString([]byte(key))) == nil {
			t.Errorf("%s: the key does not match", name)
		}
	}
}

func TestOpenSSHKeysMatchOnlyThemselves(t *testing.T) {
	encode := func(seed uint64) string {
		public := "\x00\x00\x00\x0bssh-ed25519\x00\x00\x00\x20" + random(seed, 32, "\x80\x91\xa2\xb3\x04\x15\xe6\xf7")
		der := "openssh-key-v1\x00\x00\x00\x00\x04none\x00\x00\x00\x04none\x00\x00\x00\x00\x00\x00\x00\x01\x00\x00\x00\x33" + public +
			"\x00\x00\x00\xa0checkint" + public + "\x00\x00\x00\x40" + random(seed+1, 32, "\x88\x99\xaa\xbb\x0c\x1d\xee\xff") + public[19:] +
			"\x00\x00\x00\x28developer@a-laptop-with-a-long-name.test\x01\x02\x03"
		return string(pem.EncodeToMemory(&pem.Block{Type: "OPENSSH PRIVATE KEY", Bytes: []byte(der)}))
	}
	if x := indexOf(encode(1)); x.Match(encode(1)) == nil || x.Match(encode(3)) != nil {
		t.Errorf("its own matches are %v, and another's %v", x.Match(encode(1)), x.Match(encode(3)))
	}
}

func TestPrintsDependOnTheKey(t *testing.T) {
	prints := NewIndex([]byte("one")).Prints(apiKey)
	for key, want := range map[string]int{"one": 1, "other": 0} {
		x := NewIndex([]byte(key))
		if x.Add(7, prints); len(x.Match(apiKey)) != want {
			t.Errorf("under the key %q the matches are %v", key, x.Match(apiKey))
		}
	}
}

func TestRemove(t *testing.T) {
	x := indexOf(apiKey, apiKey, githubToken)
	x.Remove(0)
	x.Remove(2)
	if got, want := x.Match(githubToken+" "+apiKey), []Match{{1, 41, 73}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzMatch(f *testing.F) {
	for _, encode := range encoders {
		f.Add(encode([]byte(apiKey)))
	}
	f.Add(armour("PRIVATE KEY", "\n", keyLines...))
	f.Fuzz(func(t *testing.T, text string) {
		x := indexOf(apiKey, text)
		x.Add(9, []byte(text))
		for _, m := range x.Match(text) {
			if m.Start < 0 || m.Start >= m.End || m.End > len(text) {
				t.Errorf("%+v is outside the text", m)
			}
		}
	})
}

func BenchmarkFindAndMatch(b *testing.B) {
	var values []string
	var lock strings.Builder
	for seed := range uint64(200) {
		values = append(values, random(seed+100, 40, alnums))
		fmt.Fprintf(&lock, "    \"node_modules/left-pad\": {\n      \"version\": \"1.3.0\",\n      \"integrity\": \"sha512-%s==\"\n    },\n", random(seed+900, 86, alnums+"+/"))
	}
	x := indexOf(values...)
	source, err := os.ReadFile("index.go")
	if err != nil {
		b.Fatal(err)
	}
	for name, text := range map[string]string{
		"command": "grep -rn 'func NewServer' internal/server --include=*.go | head -20",
		"source":  strings.Repeat(string(source), 5),
		"lock":    lock.String(),
		"base64":  random(1, 1<<20, alnums+"+/"),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Find(text)
				x.Match(text)
			}
		})
	}
}
