package filter

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf8"
)

// translate is tr.
func translate(o options) Filter {
	var sets [][]rune
	for _, operand := range o.Operands {
		sets = append(sets, characters(operand.Text))
	}
	wanted := 2
	if o.has("delete") {
		wanted = 1
	}
	if !o.only("delete") || len(sets) != wanted || slices.ContainsFunc(sets, func(set []rune) bool { return set == nil }) {
		return nil
	}
	to := map[rune]rune{}
	for i, r := range sets[0] {
		if to[r] = -1; wanted == 2 {
			to[r] = sets[1][min(i, len(sets[1])-1)]
		}
	}
	return func(input string) (string, bool) {
		return strings.Map(func(r rune) rune {
			if changed, ok := to[r]; ok {
				return changed
			}
			return r
		}, input), true
	}
}

// characters spells out one of tr's sets, or returns nil.
func characters(set string) (all []rune) {
	set = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\0`, "\x00", `\"`, `"`, `\'`, "'",
		"[:upper:]", "A-Z", "[:lower:]", "a-z", "[:digit:]", "0-9", "[:space:]", " \t\n\r\v\f").Replace(set)
	if len(set) > maxSteps || strings.Contains(set, `\`) || strings.Contains(set, "[:") || strings.Contains(set, "*]") || utf8.RuneCountInString(set) != len(set) {
		return nil
	}
	for i := 0; i < len(set); i++ {
		first, last := rune(set[i]), rune(set[i])
		if i+2 < len(set) && set[i+1] == '-' {
			last, i = rune(set[i+2]), i+2
		}
		for r := first; r <= last; r++ {
			all = append(all, r)
		}
	}
	return all
}

func base64Decoder(o options) Filter {
	if !slices.Contains(o.Does, "decodes") {
		return nil
	}
	return decoder(func(text string) ([]byte, error) {
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	})
}

func hexDecoder(o options) Filter {
	if !slices.Contains(o.Does, "decodes") {
		return nil
	}
	return decoder(hex.DecodeString)
}

// decoder ignores blanks, and has a result only where that is text.
func decoder(decode func(string) ([]byte, error)) Filter {
	return func(input string) (string, bool) {
		decoded, err := decode(strings.Join(strings.Fields(input), ""))
		return string(decoded), err == nil && utf8.Valid(decoded)
	}
}
