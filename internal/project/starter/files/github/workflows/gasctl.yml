# Checks the game's numbers on every push and pull request, and keeps the bundle and the report.
#
# Set the variable GASCTL_SOURCE (Settings > Secrets and variables > Actions > Variables) to the git
# address of gasctl, and GASCTL_REF to the tag that your team uses.
name: gasctl

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  PROJECT: . # the folder of gasctl.yaml

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Install gasctl
        env:
          GASCTL_SOURCE: ${{ vars.GASCTL_SOURCE }}
          GASCTL_REF: ${{ vars.GASCTL_REF }}
        run: |
          git clone --depth 1 ${GASCTL_REF:+--branch "$GASCTL_REF"} -- \
            "${GASCTL_SOURCE:?set this variable to the git address of gasctl}" "$RUNNER_TEMP/gasctl"
          go install -C "$RUNNER_TEMP/gasctl" ./cmd/gasctl
      - run: gasctl -C "$PROJECT" validate --strict --format github
      - run: gasctl -C "$PROJECT" test --format github
      - run: gasctl -C "$PROJECT" build
      - run: gasctl -C "$PROJECT" report -o build/report.html
      - uses: actions/upload-artifact@v4
        with:
          name: build
          path: ${{ env.PROJECT }}/build
