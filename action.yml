name: ledger lint
description: Lint agent skills, or a ledger source, and annotate the lines at fault.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: What to lint, one path a line.
    default: .
  strict:
    description: Whether warnings fail the job too.
    default: "false"
  baseline:
    description: A file of known findings, which are left out.
    default: ""
  sarif:
    description: A file to write the findings to as SARIF, for code scanning.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - name: Install ledger
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/ledger"
        "$RUNNER_TEMP/ledger/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - name: Lint
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
        SARIF: ${{ inputs.sarif }}
      run: |
        arguments=()
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        if [ -n "$BASELINE" ]; then arguments+=(--baseline "$BASELINE"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        ledger="$RUNNER_TEMP/ledger/bin/ledger"
        if [ -n "$SARIF" ]; then
          "$ledger" lint --format sarif "${arguments[@]}" > "$SARIF" || [ $? = 1 ]
        fi
        "$ledger" lint --format github "${arguments[@]}"
