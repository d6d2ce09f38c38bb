# Copy to .github/workflows/evidence.yml, and fill in PROVLSP_GIT_URL.
name: Evidence

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "23 5 * * 1" # Mondays, 05:23 UTC
  workflow_dispatch:

permissions:
  contents: read

env:
  # Your clone of provlsp, pinned to a tag or a commit: https://HOST/OWNER/REPOSITORY.git@REVISION
  PROVLSP_GIT_URL: ""

jobs:
  evidence:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # A pull request never makes this job fetch the addresses that it names.
      FETCH: ${{ github.event_name == 'schedule' || github.event_name == 'workflow_dispatch' }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install provlsp
        id: install
        run: pip install "git+${PROVLSP_GIT_URL:?Fill it in at the top of this workflow.}"

      # These two steps take every sources.md and refs.json in git. Narrow a pattern if it finds an unrelated file.
      - name: Look for each excerpt on its live page
        if: ${{ !cancelled() && steps.install.outcome == 'success' && env.FETCH == 'true' }}
        run: |
          status=0
          while IFS= read -r -d '' ledger; do
            provlsp refetch "./$ledger" --format markdown >> "$GITHUB_STEP_SUMMARY" || status=1
          done < <(git ls-files -z ':(glob)**/sources.md')
          exit "$status"

      - name: Verify each manifest against its sources
        if: ${{ !cancelled() && steps.install.outcome == 'success' && env.FETCH == 'true' }}
        run: |
          status=0
          while IFS= read -r -d '' manifest; do
            provlsp verify --quiet --refs "./$manifest" || status=1
          done < <(git ls-files -z ':(glob)**/refs.json')
          exit "$status"

      # After verify, so that it sees a retraction which verify has just recorded.
      - name: Check the files
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: provlsp check --format github

      - name: Write the report
        id: report
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: provlsp report --out "$RUNNER_TEMP/evidence-report.html"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        with:
          name: evidence-report
          path: ${{ runner.temp }}/evidence-report.html
