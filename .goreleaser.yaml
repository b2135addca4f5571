# Packs a release; docs/tutorial/install.md says how to make one.
version: 2
project_name: gasctl

builds:
  - main: ./cmd/gasctl
    env: [CGO_ENABLED=0]
    goos: [windows, darwin, linux]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  # The names have no version, so that a script can ask for those of the latest release.
  - name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files: [README.md, README.zh-CN.md, CHANGELOG.md, docs, bundle/gasb.fbs]

checksum:
  name_template: checksums.txt

release:
  prerelease: auto
  # Only the release workflow publishes. Elsewhere a checkout need not even have a remote.
  disable: '{{ not (isEnvSet "GITHUB_ACTIONS") }}'
