package filter

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// jq understands a path of plain keys, which "keys" or "keys[]" may follow. Its layout of objects differs from jq's.
func jq(o options) Filter {
	if len(o.Patterns) != 1 || !o.only("raw-output compact-output exit-status") {
		return nil
	}
	query, last, piped := strings.Cut(strings.ReplaceAll(o.Patterns[0].Text, " ", ""), "|")
	if !piped && strings.HasPrefix(query, "keys") {
		query, last = ".", query
	}
	path, rooted := strings.CutPrefix(query, ".")
	if !rooted || strings.ContainsFunc(path, isNotInPath) || last != "" && last != "keys" && last != "keys[]" {
		return nil
	}
	return func(input string) (string, bool) {
		if !gjson.Valid(input) {
			return "", false
		}
		result := gjson.Parse(input)
		if path != "" {
			result = result.Get(path)
		}
		keys := slices.Sorted(maps.Keys(result.Map()))
		switch {
		case last == "keys":
			list, err := json.Marshal(keys)
			return string(list) + "\n", err == nil
		case last != "":
			return strings.Join(keys, "\n") + "\n", true
		case !result.Exists():
			return "null\n", true
		case o.has("raw-output"):
			return result.String() + "\n", true
		}
		return result.Raw + "\n", true
	}
}

func isNotInPath(r rune) bool {
	return r != '.' && r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
}
