// Package secrets finds secrets in text, and recognises them later from keyed hashes alone.
package secrets

// The kinds of secret.
const (
	Token      = "token"
	PrivateKey = "private_key"
	WalletKey  = "wallet_key"
	SeedPhrase = "seed_phrase"
)

// Secret is a secret value in some text.
type Secret struct {
	// Name is the variable's name where there is one, else the detecting rule's.
	Name string
	// Kind is [Token], [PrivateKey], [WalletKey] or [SeedPhrase].
	Kind  string
	Value string
	// Start and End are the value's bytes in the text.
	Start, End int
	// Services are the hosts that the secret belongs to. *.example.com covers subdomains.
	Services []string
}

// Find returns the secrets in any text, in order and without overlaps.
func Find(text string) []Secret { return nil }

// FindInFile returns the secrets in a file that is meant to hold them: every value
// that is not a plain setting, in order and without overlaps.
func FindInFile(text string) []Secret { return nil }

// Variable says what an environment variable holds, judging by its name: "secret", and also
// "wallet" for a wallet's key. Kinds is nil for a name that holds no secret.
func Variable(name string) (kinds, services []string) { return nil, nil }

// Index recognises secrets from their keyed hashes. It is safe for concurrent use.
type Index struct{}

// Match is a place where a known secret, or a long piece of it, stands in some text.
type Match struct {
	ID         uint64
	Start, End int
}

// NewIndex returns an empty index whose hashes depend on key.
func NewIndex(key []byte) *Index { return &Index{} }

// Prints returns the keyed hashes of a value, which are fit to store.
func (x *Index) Prints(value string) []byte { return nil }

// Add makes the index recognise the value behind prints as id.
func (x *Index) Add(id uint64, prints []byte) {}

// Remove makes the index forget id.
func (x *Index) Remove(id uint64) {}

// Match finds the known secrets in text, plain or encoded.
func (x *Index) Match(text string) []Match { return nil }
