name: ledger lint
description: Lint agent skills, check or review documents, or test a build, and annotate the lines at fault.
branding:
  icon: check-square
  color: blue

inputs:
  command:
    description: One of lint, check, review, build --check and verify.
    default: lint
  paths:
    description: What to read, one path a line. For build --check the source, and for verify the build.
    default: ""
  since:
    description: A git ref. Only what is new since then is reported.
    default: ""
  strict:
    description: Whether warnings fail the job too.
    default: "false"
  baseline:
    description: A file of known findings, which are left out.
    default: ""
  sarif:
    description: A file to write the findings to as SARIF, for code scanning.
    default: ""
  source:
    description: For check and review, a source folder or a bundled family.
    default: ""
  role:
    description: For check and review, whose rules and cards apply.
    default: ""
  model:
    description: For review, the model, such as anthropic:NAME. Its key comes from the step's env.
    default: ""
  tier:
    description: For review, how much of it.
    default: ""
  max-calls:
    description: For review, the most calls to pay for.
    default: ""

outputs:
  reviewed:
    description: For review, false if a fork had no key, so that only the rules ran.
    value: ${{ steps.ledger.outputs.reviewed }}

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
        MODEL: ${{ inputs.model }}
      run: |
        extra=
        case "$MODEL" in anthropic:* | openai:*) extra="[${MODEL%%:*}]" ;; esac
        "$PYTHON" -m venv "$RUNNER_TEMP/ledger"
        "$RUNNER_TEMP/ledger/bin/pip" install --quiet "$GITHUB_ACTION_PATH$extra"

    - name: Run ledger
      id: ledger
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        STRICT: ${{ inputs.strict }}
        BASELINE: ${{ inputs.baseline }}
        SARIF: ${{ inputs.sarif }}
        SOURCE: ${{ inputs.source }}
        ROLE: ${{ inputs.role }}
        MODEL: ${{ inputs.model }}
        TIER: ${{ inputs.tier }}
        MAX_CALLS: ${{ inputs.max-calls }}
        # GitHub gives a repository's secrets neither to a fork nor to Dependabot.
        SECRETS_WITHHELD: >-
          ${{ github.event_name == 'pull_request' && (github.actor == 'dependabot[bot]'
          || github.event.pull_request.head.repo.full_name != github.repository) }}
      run: |
        lacks_key() {
          case "$MODEL" in
            anthropic:* | claude:*) [ -z "$ANTHROPIC_API_KEY$ANTHROPIC_AUTH_TOKEN" ] ;;
            openai:* | codex:*) [ -z "$OPENAI_API_KEY" ] ;;
            *) false ;;
          esac
        }
        option() { if [ -n "$2" ]; then arguments+=("$1=$2"); fi; }

        if [ "$COMMAND" = review ] && [ "$SECRETS_WITHHELD" = true ] && lacks_key; then
          echo "::warning title=Not reviewed::This pull request has no key for the model, so only the rules ran."
          echo reviewed=false >> "$GITHUB_OUTPUT"
          COMMAND=check MODEL='' TIER='' MAX_CALLS=''
        elif [ "$COMMAND" = review ]; then
          echo reviewed=true >> "$GITHUB_OUTPUT"
        fi

        format=github
        case "${COMMAND:=lint}" in
          lint | check) arguments=("$COMMAND") PATHS="${PATHS:-.}" ;;
          review) arguments=(review --run "$RUNNER_TEMP/ledger-answers") PATHS="${PATHS:-.}" ;;
          build | "build --check") arguments=(build --check) format=text ;;
          verify) arguments=(verify) format=text ;;
          *)
            echo "::error::The command must be lint, check, review, build --check or verify."
            exit 2
            ;;
        esac
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        option --since "$SINCE"
        option --baseline "$BASELINE"
        option --source "$SOURCE"
        option --role "$ROLE"
        option --model "$MODEL"
        option --tier "$TIER"
        option --max-calls "$MAX_CALLS"
        paths=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then paths+=("$path"); fi
        done <<< "$PATHS"

        status=0
        run_as() {
          "$RUNNER_TEMP/ledger/bin/ledger" "${arguments[@]}" --format "$1" "${paths[@]}" ||
            status=$(($? > status ? $? : status))
        }
        run_as "$format"
        # A review has kept its answers, so this run pays for none of them again.
        if [ -n "$SARIF" ]; then run_as sarif > "$SARIF"; fi
        exit "$status"
