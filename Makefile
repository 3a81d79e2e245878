export CGO_ENABLED := 0

PREFIX ?= $(if $(filter 0,$(shell id -u)),/usr/local,$(HOME)/.local)
COMMIT := $(shell git rev-parse --short=12 HEAD 2>/dev/null)
TOOLS := $(CURDIR)/.cache/tools

OPA := $(TOOLS)/opa
REGAL := $(TOOLS)/regal
GOLANGCI := $(TOOLS)/golangci-lint
GOVULNCHECK := $(TOOLS)/govulncheck
GORELEASER ?= goreleaser
POLICIES := bundles
EXAMPLE := docs/example-bundle

.PHONY: build demo install test soak bench race lint vuln release release-test generate clean

build:
	go build -ldflags '-s -w -X guard/cmd/internal/cli.commit=$(COMMIT)' -o bin/ ./cmd/guard ./cmd/guard-hook

demo: build
	bin/guard demo

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install bin/guard bin/guard-hook "$(DESTDIR)$(PREFIX)/bin"
	@case ":$$PATH:" in *":$(PREFIX)/bin:"*) ;; *) echo 'Add $(PREFIX)/bin to your PATH.' ;; esac

test:
	go test -timeout 30m ./...

# The fault suite at full length: 1,000 kills of the daemon.
soak:
	go test -count=1 -timeout 2h -v ./cmd/internal/faults -soak

# BENCH takes flags, such as BENCH=-long or BENCH='-only replay'.
bench: build
	go run ./cmd/internal/bench $(BENCH)

race:
	CGO_ENABLED=1 go test -race -short -timeout 30m ./graph/... ./rego/... ./engine/... ./ingest/... ./cmd/internal/daemon/... ./cmd/internal/mcp/...

lint: $(OPA) $(REGAL) $(GOLANGCI) lint-js
	go mod tidy -diff
	go vet ./...
	GOOS=darwin go vet ./cmd/guard ./cmd/guard-hook
	$(GOLANGCI) run
	$(OPA) check --strict $(POLICIES)
	$(OPA) test --threshold 95 $(POLICIES) >/dev/null
	$(OPA) test $(EXAMPLE)
	$(REGAL) lint $(POLICIES)

# It needs to reach the Go vulnerability database.
vuln: $(GOVULNCHECK)
	$(GOVULNCHECK) ./cmd/guard ./cmd/guard-hook

# Fills dist/, with GoReleaser 2. A commit without a version tag gives a snapshot.
release:
	COMMIT=$(COMMIT) $(GORELEASER) release --clean $(if $(shell git tag --points-at HEAD --list 'v*'),,--snapshot)

release-test: release clients
	GUARD_CLIENTS="$(CLIENTS)" GUARD_REQUIRE_CLIENTS=1 .ci/release-test

# Rewrites the schemas and the pages that are made from the code. The pages follow the schemas, which are embedded.
generate:
	go test ./engine -update -run Schema
	go test ./engine ./bundles -update

clean:
	rm -rf bin dist .cache

$(OPA):
	GOBIN="$(TOOLS)" go install github.com/open-policy-agent/opa@$$(go list -m -f '{{.Version}}' github.com/open-policy-agent/opa)

$(REGAL):
	GOBIN="$(TOOLS)" go install github.com/open-policy-agent/regal@v0.42.0

$(GOLANGCI):
	GOBIN="$(TOOLS)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(GOVULNCHECK):
	GOBIN="$(TOOLS)" go install golang.org/x/vuln/cmd/govulncheck@v1.10.0

include .ci/clients.mk
