version: 2
project_name: guard

before:
  hooks:
    - go run ./cmd/internal/manual .cache/manual

builds:
  - &build
    id: guard
    binary: guard
    main: ./cmd/guard
    env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # GoReleaser knows no commit in a repository without a remote, so make passes it.
    ldflags:
      - -s -w -X guard/cmd/internal/cli.version={{ .Version }} -X guard/cmd/internal/cli.commit={{ envOrDefault "COMMIT" .ShortCommit }}
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *build
    id: guard-hook
    binary: guard-hook
    main: ./cmd/guard-hook
    ldflags: [-s -w]

archives:
  - formats: [tar.gz]
    files:
      - README.md
      - docs
      - {src: .cache/manual/man/*, dst: man}
      - {src: .cache/manual/completions/*, dst: completions}

nfpms:
  - formats: [deb]
    maintainer: The Guard project
    section: devel
    description: |-
      Checks each tool call of a coding agent before it runs
      Guard allows, asks about or denies a call by what it would do and
      where its data came from. Its rules are written in Rego.
    dependencies: [git]
    contents:
      - {src: .cache/manual/man/*, dst: /usr/share/man/man1/}
      - {src: .cache/manual/completions/guard.bash, dst: /usr/share/bash-completion/completions/guard}
      - {src: .cache/manual/completions/_guard, dst: /usr/share/zsh/vendor-completions/_guard}
      - {src: .cache/manual/completions/guard.fish, dst: /usr/share/fish/vendor_completions.d/guard.fish}
      - {src: README.md, dst: /usr/share/doc/guard/README.md}
      - {src: docs, dst: /usr/share/doc/guard/docs, type: tree}

checksum:
  name_template: checksums.txt

snapshot:
  version_template: "{{ incpatch .Version }}-snapshot"

# Nothing is uploaded: the files are left in dist/.
release:
  disable: true

changelog:
  disable: true
