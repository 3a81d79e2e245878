# Real agents for the end-to-end tests, and the checks of Guard's extensions.

CLIENTS := $(CURDIR)/.ci/clients
CLIENT_PATH := PATH="$(CLIENTS)/node_modules/.bin:$$PATH"

.PHONY: clients e2e e2e-bench lint-js

clients: $(CLIENTS)/node_modules/.package-lock.json

# The clients' install scripts need the pinned Node, so that is set up before they run.
$(CLIENTS)/node_modules/.package-lock.json: $(CLIENTS)/package.json
	npm install --prefix "$(CLIENTS)" --ignore-scripts --no-audit --no-fund --no-package-lock --loglevel error
	npm rebuild --prefix "$(CLIENTS)" node
	$(CLIENT_PATH) npm rebuild --prefix "$(CLIENTS)"
	touch "$@"

e2e: clients
	GUARD_CLIENTS="$(CLIENTS)" GUARD_REQUIRE_CLIENTS=1 go test -count=1 -timeout 20m ./cmd/internal/e2e

e2e-bench: clients
	GUARD_CLIENTS="$(CLIENTS)" GUARD_REQUIRE_CLIENTS=1 go test -run '^$$' -bench . -benchtime 1x -timeout 30m ./cmd/internal/e2e

# The mod is checked in `make e2e`, against the types that a running Claude Code writes.
lint-js: clients
	$(CLIENT_PATH) tsc --project "$(CLIENTS)"
	$(CLIENT_PATH) tsc --project "$(CLIENTS)/tsconfig.page.json"
	$(CLIENT_PATH) biome check --error-on-warnings --config-path "$(CLIENTS)" ingest cmd/internal/install/plugin/hooks cmd/internal/ui
