version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - gocyclo
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocyclo:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    # Who may import whom, as docs/architecture.md has it.
    depguard:
      rules:
        ingest:
          files: ["${base-path}/ingest/**"]
          deny: [{pkg: guard/graph}, {pkg: guard/rego}, {pkg: guard/bundles}, {pkg: guard/engine}, {pkg: guard/cmd}]
        graph:
          files: ["${base-path}/graph/**"]
          deny: [{pkg: guard/ingest}, {pkg: guard/rego}, {pkg: guard/bundles}, {pkg: guard/engine}, {pkg: guard/cmd}]
        rego:
          files: ["${base-path}/rego/**"]
          deny: [{pkg: guard/ingest}, {pkg: guard/graph}, {pkg: guard/engine}, {pkg: guard/cmd}]
        bundles:
          files: ["${base-path}/bundles/**"]
          deny: [{pkg: guard/ingest}, {pkg: guard/graph}, {pkg: guard/rego}, {pkg: guard/engine}, {pkg: guard/cmd}]
        engine:
          files: ["${base-path}/engine/**"]
          deny: [{pkg: guard/cmd}]
        hook:
          list-mode: strict
          files: ["${base-path}/cmd/guard-hook/*.go", "${base-path}/cmd/internal/wire/*.go", "!$test"]
          allow: [guard/cmd/guard-hook/headroom, guard/cmd/internal/wire, errors, os, path/filepath, strconv, sync, syscall, time, unsafe]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]
  exclusions:
    paths: [node_modules]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
