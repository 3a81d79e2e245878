package archive

import (
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
)

// Key signs or verifies bundles.
type Key struct{ text, algorithm string }

// ParseKeys reads the PEM blocks in a text. An algorithm of "" is the usual one for each key:
// RS256, ES256, ES384, ES512 or EdDSA. With HS256, HS384 or HS512 the text is a shared secret.
func ParseKeys(text, algorithm string) (keys []*Key, err error) {
	if strings.HasPrefix(algorithm, "HS") {
		return []*Key{{text, algorithm}}, nil
	}
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		// OpenSSL puts the curve's name before a private key.
		if block.Type == "EC PARAMETERS" {
			continue
		}
		key, err := parseBlock(block)
		if err != nil {
			return nil, err
		}
		keys = append(keys, &Key{string(pem.EncodeToMemory(block)), cmp.Or(algorithm, algorithmOf(key))})
	}
	if keys == nil {
		return nil, errors.New("it holds no key in PEM form; `guard bundle keygen` makes a pair")
	}
	return keys, nil
}

func parseBlock(block *pem.Block) (any, error) {
	switch block.Type {
	case "PUBLIC KEY":
		return x509.ParsePKIXPublicKey(block.Bytes)
	case "RSA PUBLIC KEY":
		return x509.ParsePKCS1PublicKey(block.Bytes)
	case "PRIVATE KEY":
		return x509.ParsePKCS8PrivateKey(block.Bytes)
	case "RSA PRIVATE KEY":
		return x509.ParsePKCS1PrivateKey(block.Bytes)
	case "EC PRIVATE KEY":
		return x509.ParseECPrivateKey(block.Bytes)
	}
	return nil, fmt.Errorf("OPA cannot use a block of type %s; `guard bundle keygen` makes a pair of keys", block.Type)
}

func algorithmOf(key any) string {
	switch key := key.(type) {
	case crypto.Signer:
		return algorithmOf(key.Public())
	case *ecdsa.PublicKey:
		// The curve of ES512 has 521 bits.
		return fmt.Sprintf("ES%d", min(key.Params().BitSize, 512))
	case ed25519.PublicKey:
		return "EdDSA"
	}
	return "RS256"
}

// NewKeys returns a private and a public key in PEM form. They are for RS256, which OPA's tools assume.
func NewKeys() (private, public []byte, err error) {
	const bits = 3072
	key, err := rsa.GenerateKey(rand.Reader, bits)
	if err != nil {
		return nil, nil, err
	}
	private, privateErr := x509.MarshalPKCS8PrivateKey(key)
	public, publicErr := x509.MarshalPKIXPublicKey(key.Public())
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}),
		pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: public}), errors.Join(privateErr, publicErr)
}
