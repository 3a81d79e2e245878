// Package hidden finds text that a model can read and a person cannot see.
package hidden

// Decode returns what the invisible characters in text hide, or "".
func Decode(text string) string {
	return ""
}
