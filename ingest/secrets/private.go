package secrets

import (
	"bytes"
	"crypto"
	"crypto/x509"
	"encoding/base64"
	"encoding/binary"
	"strings"
)

// privateParts returns the parts of a value that no public text shares.
func privateParts(value string) []string {
	if _, block, ok := strings.Cut(value, "PRIVATE KEY"); ok && strings.Contains(value, "-----BEGIN") {
		body, _ := keyBody(strings.TrimLeft(strings.TrimPrefix(block, " BLOCK"), "-"), minSecretBytes)
		return privateKeyParts(body)
	}
	if scheme, _, ok := strings.Cut(value, "://"); ok && nameChars.all(scheme) {
		return privateURLParts(value)
	}
	if len(value) > 2*pieceBytes {
		for _, prefix := range services().Prefixes {
			if bounds := prefix.compiled().FindStringIndex(value); bounds != nil {
				return []string{value[bounds[1]:]}
			}
		}
	}
	if strings.Contains(value, " ") {
		// Forms encode a space as a plus sign.
		return []string{value, strings.ReplaceAll(value, " ", "+")}
	}
	return []string{value}
}

// privateKeyParts cuts the fixed header and the public key out of a key's base64 body.
func privateKeyParts(body string) (parts []string) {
	const (
		gram = 8
		// maxHeader covers the parameters of an encrypted key, in base64.
		maxHeader = 144
	)
	der, _ := base64.StdEncoding.DecodeString(body) // A key that is cut off still has a start.
	public := publicHalf(der)
	if public == nil {
		return []string{body[min(maxHeader, len(body)/3):]}
	}
	masked := []byte(body)
	for i := 0; i+gram <= len(der); i++ {
		if i < gram || bytes.Contains(public, der[i:i+gram]) {
			copy(masked[i*4/3:], bytes.Repeat([]byte{' '}, gram*4/3+1))
		}
	}
	for part := range strings.FieldsSeq(string(masked)) {
		if len(part) >= 2*pieceBytes {
			parts = append(parts, part)
		}
	}
	return parts
}

// publicHalf returns what a private key has in common with its public key and with other keys, or nil.
func publicHalf(der []byte) []byte {
	if rest, ok := bytes.CutPrefix(der, []byte("openssh-key-v1\x00")); ok {
		return openSSHPublicHalf(der, len(der)-len(rest))
	}
	key, err := x509.ParsePKCS8PrivateKey(der)
	if err != nil {
		key, err = x509.ParsePKCS1PrivateKey(der)
	}
	if err != nil {
		key, err = x509.ParseECPrivateKey(der)
	}
	signer, ok := key.(crypto.Signer)
	if err != nil || !ok {
		return nil
	}
	public, _ := x509.MarshalPKIXPublicKey(signer.Public()) // Nil for a kind of key that it does not know.
	return public
}

// openSSHPublicHalf returns the header with the public key, and the comment at the end.
func openSSHPublicHalf(der []byte, at int) []byte {
	// The cipher, the key derivation and its options, the number of keys, the public key.
	for _, sized := range [...]bool{true, true, true, false, true} {
		if at+4 > len(der) {
			return nil
		}
		if sized {
			at += int(min(binary.BigEndian.Uint32(der[at:]), uint32(len(der))))
		}
		at += 4
	}
	if at > len(der) {
		return nil
	}
	comment := len(der)
	for comment > at && der[comment-1] < 0x7f {
		comment--
	}
	return append(der[:at:at], der[comment:]...)
}
