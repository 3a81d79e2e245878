package manifests_test

import (
	"fmt"
	"strings"
	"testing"

	"guard/ingest/manifests"
)

func TestAdded(t *testing.T) {
	for _, c := range []struct{ file, patch, want string }{
		{"web/package.json", `+  "version": "1.0.0",|+    "@acme/ui": "^2.3.4",|     "react": "18.0.0"`, "[{npm @acme/ui 2.3.4}]"},
		{"package-lock.json", `+  "version": "1.0.0",|     "node_modules/a/node_modules/lodash": {|+      "version": "4.17.20",`, "[{npm lodash 4.17.20}]"},
		{"yarn.lock", `+"@acme/ui@^2.0.0":|+  version "2.3.4"`, "[{npm @acme/ui 2.3.4}]"},
		{"pnpm-lock.yaml", `+  '@acme/ui@2.3.4':`, "[{npm @acme/ui 2.3.4}]"},
		{"bun.lock", `+    "ms": ["ms@2.1.3", "", {}, "sha512-x"],`, "[{npm ms 2.1.3}]"},
		{"requirements-dev.txt", `+requests[socks]==2.19.0 # old|+flask>=2|+# a==1`, "[{PyPI requests 2.19.0}]"},
		{"pyproject.toml", `+  "jinja2==2.10",`, "[{PyPI jinja2 2.10}]"},
		{"uv.lock", ` name = "idna"|+version = "3.6"`, "[{PyPI idna 3.6}]"},
		{"Cargo.lock", `+name = "time"|+version = "0.1.43"| name = "libc"| version = "0.2.1"`, "[{crates.io time 0.1.43}]"},
		{"go.mod", "+go 1.26.0|+require example.com/a v1.0.0|+\texample.com/b v0.3.0 // indirect", "[{Go example.com/a v1.0.0} {Go example.com/b v0.3.0}]"},
		{"Gemfile.lock", `+    rack (2.2.3)|+      racc (~> 1.4)`, "[{RubyGems rack 2.2.3}]"},
		{"README.md", `+requests==2.19.0`, "[]"},
	} {
		if got := fmt.Sprint(manifests.Added(c.file, strings.Split(c.patch, "|"))); got != c.want {
			t.Errorf("%s: got %s, want %s", c.file, got, c.want)
		}
	}
}

func TestRegistry(t *testing.T) {
	for _, c := range []struct{ ecosystem, name, source, text, want string }{
		{"npm", "left-pad", "", "", ""},
		{"npm", "left-pad", "/h/.npmrc", "registry=https://registry.npmjs.org/", ""},
		{"npm", "left-pad", "/h/.npmrc", "; ours\nregistry = https://npm.example.com/\n//npm.example.com/:_authToken=x", "https://npm.example.com/"},
		{"npm", "@acme/ui", "/h/shop/.npmrc", "@acme:registry=https://u:p@npm.example.com", "npm.example.com"},
		{"npm", "@other/ui", "/h/shop/.npmrc", "@acme:registry=https://npm.example.com", ""},
		{"npm", "@acme/ui", "/h/shop/.yarnrc.yml", "npmScopes: {acme: {npmRegistryServer: 'https://npm.example.com'}}", "https://npm.example.com"},
		{"npm", "left-pad", "NPM_CONFIG_REGISTRY", "https://npm.example.com", "https://npm.example.com"},
		{"PyPI", "a", "/h/.config/pip/pip.conf", "[global]\nextra-index-url =\n  https://py.example.com/simple", "https://py.example.com/simple"},
		{"PyPI", "a", "/h/shop/pyproject.toml", "[[tool.uv.index]]\nurl = 'https://py.example.com'", "https://py.example.com"},
		{"PyPI", "a", "/h/shop/pyproject.toml", "[project]\nname = 'shop'", ""},
		{"crates.io", "a", "/h/.cargo/config.toml", "[source.crates-io]\nreplace-with = 'ours'\n[source.ours]\nregistry = 'sparse+https://c.example.com/'", "sparse+https://c.example.com/"},
		{"Go", "git.example.com/acme/lib", "/h/.config/go/env", "GOPRIVATE=*.example.com", "git.example.com"},
		{"Go", "golang.org/x/mod", "/h/.config/go/env", "GOPRIVATE=*.example.com\nGOPROXY=https://proxy.golang.org,direct", ""},
	} {
		lookup := func(name string) string { return map[string]string{c.source: c.text}[name] }
		around := manifests.Surroundings{Folders: []string{"/h/shop/web", "/h/shop"}, Home: "/h", Read: lookup, Getenv: lookup}
		if got := around.Registry(c.ecosystem, c.name); got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.name, c.source, got, c.want)
		}
	}
}
