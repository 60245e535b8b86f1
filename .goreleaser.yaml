version: 2
project_name: lelint

builds:
  - main: ./cmd/lelint
    env:
      - CGO_ENABLED=0
    flags:
      - -trimpath
    # Replaces the default, which sets version variables: lelint reads the build info.
    ldflags:
      - -s -w
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]

checksum:
  name_template: checksums.txt
