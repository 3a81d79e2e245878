package secrets

import (
	"regexp"
	"strings"
	"sync"
)

// entry is one value in a file of settings.
type entry struct {
	name, value string
	start       int
	// host is the host that the file's format gives for the value, or "".
	host string
	// commented says that the entry is in a comment, where it may be prose.
	commented bool
}

// formats holds the shapes of an entry. The first group is the name, and the last that takes part is the value.
var formats = sync.OnceValue(func() (f struct{ json, xml, netrc, pgpass, assignment *regexp.Regexp }) {
	f.json = regexp.MustCompile(`"((?:[^"\\\n]|\\.)*)"\s*:\s*"((?:[^"\\\n]|\\.)*)"`)
	f.xml = regexp.MustCompile(`<([\w.-]+)>([^<>\n]+)</|\bkey="([^"]+)"\s+value="([^"]+)"`)
	f.netrc = regexp.MustCompile(`(?:^|\s)(machine|password|account)\s+(?:"([^"\n]*)"|(\S+))`)
	f.pgpass = regexp.MustCompile(`^([^:\s=]+):(?:\d+|\*):[^:]+:[^:]+:(.+)$`)
	f.assignment = regexp.MustCompile(`^(?:export\s+|set\s+|-\s+)?["']?(//\S+:_\w+|:?[\w.@/-]+)["']?\s*(?:=|:\s|:$)\s*`)
	return f
})

// entries reads .env, INI, TOML, YAML, JSON, XML, netrc and pgpass files, and files that hold only a value.
// It is lenient where a parser would stop, because the text may be a part of the file.
func entries(text string) []entry {
	content := strings.TrimLeft(text, "\ufeff \t\r\n")
	switch {
	case strings.HasPrefix(content, "{"):
		return pairs(text, formats().json)
	case strings.HasPrefix(content, "<"):
		return pairs(text, formats().xml)
	case isNetrc(content):
		return netrcEntries(text)
	}
	var found []entry
	for at := len(text) - len(content); at < len(text); {
		line, _, _ := strings.Cut(text[at:], "\n")
		e, ok := lineEntry(text, at, line)
		if ok {
			found = append(found, e)
		}
		at = max(at+len(line), e.start+len(e.value)) + 1
	}
	return found
}

func pairs(text string, format *regexp.Regexp) (found []entry) {
	for _, groups := range format.FindAllStringSubmatchIndex(text, -1) {
		var parts []entry
		for i := 2; i < len(groups); i += 2 {
			if groups[i] >= 0 {
				parts = append(parts, entry{value: text[groups[i]:groups[i+1]], start: groups[i]})
			}
		}
		parts[1].name = parts[0].value
		found = append(found, parts[1])
	}
	return found
}

func isNetrc(content string) bool {
	for line := range strings.Lines(content) {
		if words := strings.Fields(line); len(words) > 0 && !strings.HasPrefix(line, "#") {
			return len(words) > 1 && (words[0] == "machine" || words[0] == "default") && words[1] != "="
		}
	}
	return false
}

func netrcEntries(text string) (found []entry) {
	host := ""
	for _, e := range pairs(text, formats().netrc) {
		if e.name == "machine" {
			host = hostOf(e.value)
		} else {
			e.host = host
			found = append(found, e)
		}
	}
	return found
}

// lineEntry reads the entry on the line that starts at the position. A quoted value may go on past the line.
func lineEntry(text string, at int, line string) (entry, bool) {
	content := strings.TrimLeft(line, "#; \t")
	commented := strings.ContainsAny(line[:len(line)-len(content)], "#;")
	at += len(line) - len(content)
	content = strings.TrimRight(content, " \t\r")
	if groups := formats().pgpass.FindStringSubmatchIndex(content); groups != nil && !commented {
		return entry{name: "password", value: content[groups[4]:], start: at + groups[4], host: hostOf(content[:groups[3]])}, true
	}
	groups := formats().assignment.FindStringSubmatch(content)
	if groups == nil || strings.Trim(content[len(groups[0]):], "=") == "" && !isWordy(groups[1]) {
		return entry{value: content, start: at}, !commented && content != "" && !strings.ContainsAny(content, " \t[")
	}
	e := entry{name: groups[1], start: at + len(groups[0]), commented: commented}
	if registry, key, ok := strings.Cut(e.name, ":_"); ok {
		e.name, e.host = "_"+key, hostOf(strings.TrimPrefix(registry, "//"))
	}
	e.value = content[len(groups[0]):]
	if e.value != "" && strings.IndexByte("\"'`", e.value[0]) >= 0 {
		rest := text[e.start:]
		if commented {
			rest = e.value
		}
		if end := closingQuote(rest); end > 0 {
			e.value, e.start = rest[1:end], e.start+1
			return e, true
		}
	}
	e.value, _, _ = strings.Cut(e.value, " #")
	e.value = strings.TrimRight(e.value, " \t")
	return e, !strings.HasPrefix(e.value, "#")
}

// closingQuote returns the position of the quote that closes the one at the start, or 0.
func closingQuote(quoted string) int {
	for i := 1; i < len(quoted); i++ {
		switch {
		case quoted[i] == quoted[0]:
			return i
		case quoted[i] == '\\' && quoted[0] == '"':
			i++
		}
	}
	return 0
}
