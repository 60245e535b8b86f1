name: lelint
description: Check leader election in a Kubernetes operator, and annotate the findings.
branding:
  icon: check-circle
  color: blue

inputs:
  patterns:
    description: Packages, directories or files to check, separated by white space.
    default: ./...
  working-directory:
    description: Where lelint runs. Annotations and SARIF still get paths from the repository's root.
    default: .
  format:
    description: One of github, text, json or sarif.
    default: github
  output:
    description: A file for the report, relative to working-directory. Without it, the report goes to the log.
    default: ""
  fail-on:
    description: The lowest severity that fails the step (error, warning or note). Without it, lelint's own setting holds.
    default: ""
  since:
    description: A git revision that the checkout has. Only the findings that it lacks are reported, and locks that have changed since.
    default: ""
  config:
    description: The configuration file, relative to working-directory.
    default: ""
  manifests:
    description: The value of lelint's -manifests flag.
    default: ""
  args:
    description: More flags for lelint, separated by white space. Quotes and wildcards are not interpreted.
    default: ""

outputs:
  exit-code:
    description: 0 if clean, 1 for findings, 2 if lelint could not check.
    value: ${{ steps.lelint.outputs.exit-code }}

runs:
  using: composite
  steps:
    - name: Set up Go
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        # Its cache key can only come from files in the workspace.
        cache: false

    - name: Build lelint
      shell: bash
      working-directory: ${{ github.action_path }}
      # The job's own build settings are meant for its project, not for lelint.
      env:
        CGO_ENABLED: "0"
        GOARCH: ""
        GOFLAGS: ""
        GOOS: ""
        GOWORK: "off"
      run: go build -trimpath -buildvcs=false -o "$RUNNER_TEMP/lelint-bin/" ./cmd/lelint

    - name: Run lelint
      id: lelint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATTERNS: ${{ inputs.patterns }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_MANIFESTS: ${{ inputs.manifests }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        # lelint's paths start at its working directory, GitHub's at the repository's root.
        if ! prefix=$(git rev-parse --show-prefix 2>/dev/null); then
          prefix=$(pwd -P)/
          prefix=${prefix#"$(cd "$GITHUB_WORKSPACE" && pwd -P)/"}
        fi

        # Prints $1 with the bytes that match the pattern $2 percent-encoded.
        encode() {
          local LC_ALL=C i char code
          for ((i = 0; i < ${#1}; i++)); do
            char=${1:i:1}
            if [[ $char =~ $2 ]]; then
              printf -v code %d "'$char"
              printf -v char %%%02X $((code & 255))
            fi
            printf %s "$char"
          done
        }

        # Copies the report, inserting $2 after whatever starts a line and matches $1.
        insert_after() {
          local line
          while IFS= read -r line; do
            if [[ $line =~ ^($1)(.*) ]]; then
              line=${BASH_REMATCH[1]}$2${BASH_REMATCH[2]}
            fi
            printf '%s\n' "$line"
          done
        }

        root_paths() {
          case $INPUT_FORMAT in
            github) insert_after '::[a-z]+ file=' "$(encode "$prefix" '[%:,[:cntrl:]]')" ;;
            sarif) insert_after ' *"uri": "' "$(encode "$prefix" '[^A-Za-z0-9/._~-]')" ;;
            *) cat ;;
          esac
        }

        flags=(-format "$INPUT_FORMAT")
        if [[ $INPUT_FAIL_ON ]]; then flags+=(-fail-on "$INPUT_FAIL_ON"); fi
        if [[ $INPUT_SINCE ]]; then flags+=(-since "$INPUT_SINCE"); fi
        if [[ $INPUT_CONFIG ]]; then flags+=(-config "$INPUT_CONFIG"); fi
        if [[ $INPUT_MANIFESTS ]]; then flags+=(-manifests "$INPUT_MANIFESTS"); fi
        # Splits at white space and expands nothing. read fails on reaching the end.
        read -r -d '' -a words <<<"$INPUT_ARGS $INPUT_PATTERNS" || true

        if [[ $INPUT_OUTPUT ]]; then
          mkdir -p -- "$(dirname -- "$INPUT_OUTPUT")"
          exec >"$INPUT_OUTPUT"
        fi
        status=0
        "$RUNNER_TEMP/lelint-bin/lelint" "${flags[@]}" "${words[@]}" | root_paths || status=$?
        echo "exit-code=$status" >>"$GITHUB_OUTPUT"
        exit "$status"
