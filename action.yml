name: provlsp gate
description: Fetch every cited source anew, check the claims against it, and fail a change that weakens a check.

inputs:
  paths:
    description: Folders or files to check, one a line.
    default: .
  base:
    description: The git revision to compare with, or empty for none. By default, what a pull request or merge queue is based on.
    default: ${{ github.event.merge_group.base_sha || (github.base_ref && format('refs/remotes/origin/{0}', github.base_ref)) || '' }}
  strict:
    description: Fail on warnings too, such as a source that is blocked. true or false.
    default: "false"
  extras:
    description: Extras to install, such as ocr or browser,ocr.
    default: ""
  allow-private-network:
    description: Also fetch from loopback, private and link-local addresses. Never for strangers' pull requests. true or false.
    default: "false"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    # -I keeps the checkout's own modules out of Python's path.
    - name: Install provlsp
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        EXTRAS: ${{ inputs.extras }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/provlsp"
        "$RUNNER_TEMP/provlsp/bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH${EXTRAS:+[$EXTRAS]}"

    - name: Run the gate
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
        PRIVATE: ${{ inputs.allow-private-network }}
      run: |
        arguments=(--format github "--summary=$GITHUB_STEP_SUMMARY")
        flag() {
          case $2 in
            true) arguments+=("--$1") ;;
            false) ;;
            *) echo "::error::The input $1 takes true or false."; exit 2 ;;
          esac
        }
        flag strict "$STRICT"
        flag allow-private-network "$PRIVATE"
        if [ -n "$BASE" ]; then arguments+=("--base=$BASE"); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<< "$PATHS"
        "$RUNNER_TEMP/provlsp/bin/provlsp" gate "${arguments[@]}"
