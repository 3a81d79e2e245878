export CGO_ENABLED := 0

.PHONY: build
build:
	go build -o bin/ ./cmd/guard ./cmd/guard-hook

-include .ci/clients.mk
