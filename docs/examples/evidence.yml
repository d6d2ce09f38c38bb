# Copy to .github/workflows/evidence.yml, and name the repository that holds provlsp in the last line.
name: Evidence

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "23 5 * * 1" # Mondays: a page can change while the repository does not
  workflow_dispatch:

permissions:
  contents: read

jobs:
  evidence:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the base is read from the history
          persist-credentials: false
      - uses: OWNER/provlsp@TAG_OR_COMMIT
