package secrets

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed services.yaml
var servicesYAML []byte

type serviceTable struct {
	Services []struct {
		Names, Rules, Hosts []string
	}
	Prefixes []*pattern
}

var services = sync.OnceValue(func() (table serviceTable) {
	if err := yaml.Unmarshal(servicesYAML, &table); err != nil {
		panic("services.yaml: " + err.Error())
	}
	return table
})

func servicesOfName(name string) []string {
	joined := "_" + strings.Join(nameWords(name), "_") + "_"
	for _, service := range services().Services {
		if slices.ContainsFunc(service.Names, func(words string) bool { return strings.Contains(joined, "_"+words+"_") }) {
			return slices.Clone(service.Hosts)
		}
	}
	return nil
}

func servicesOfRule(id string) []string {
	for _, service := range services().Services {
		if slices.ContainsFunc(service.Rules, func(prefix string) bool { return strings.HasPrefix(id, prefix) }) {
			return slices.Clone(service.Hosts)
		}
	}
	return nil
}

// addressesByStem lists a file's hosts by what their names begin with: BILLING for BILLING_API_URL.
func addressesByStem(all []entry) map[string][]string {
	const maxHosts = 8
	addresses := map[string][]string{}
	for _, e := range all {
		words := nameWords(e.name)
		stem := words
		for len(stem) > 0 && hasWord(stem[len(stem)-1:], "URL", "URI", "HOST", "HOSTNAME", "ENDPOINT", "BASE", "DOMAIN", "ADDR", "SERVER") {
			stem = stem[:len(stem)-1]
		}
		if len(stem) == len(words) || e.commented {
			continue
		}
		if len(stem) > 1 && stem[len(stem)-1] == "API" {
			stem = stem[:len(stem)-1]
		}
		if host, key := hostOf(e.value), strings.Join(stem, "_"); host != "" && len(addresses[key]) < maxHosts {
			addresses[key] = append(addresses[key], host)
		}
	}
	return addresses
}

// stems lists what the name of a secret's address could begin with. A name of one word,
// such as token, goes with a bare url or server.
func stems(name string) []string {
	words := nameWords(name)
	if len(words) == 1 {
		return []string{""}
	}
	var all []string
	for length := 1; length < len(words); length++ {
		all = append(all, strings.Join(words[:length], "_"))
	}
	return all
}
