# On each pull request: validates the game, tests its balance targets, and comments what has changed.
#
# Set the variable GASCTL_SOURCE to the git address of gasctl, and GASCTL_REF to the tag that you use.
name: balance

on: pull_request

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: balance-${{ github.ref }}
  cancel-in-progress: true

env:
  PROJECT: . # the folder of gasctl.yaml

jobs:
  balance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # HEAD is the pull request merged into its base, so HEAD^1 is the base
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
      - name: Validate
        id: validate
        run: gasctl -C "$PROJECT" validate --format github
      - name: Test the targets
        run: gasctl -C "$PROJECT" test --format github
      - name: Compare with the base
        id: compare
        # A missed target is when the comparison is needed most.
        if: ${{ !cancelled() && steps.validate.outcome == 'success' }}
        run: |
          gasctl -C "$PROJECT" diff 'HEAD^1' -o "$RUNNER_TEMP/diff.md"
          cat "$RUNNER_TEMP/diff.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Comment
        # The token of a fork's pull request cannot write, so there the job's summary has to do.
        if: ${{ !cancelled() && steps.compare.outcome == 'success' && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          if [ "$(wc -c < "$RUNNER_TEMP/diff.md")" -gt 65000 ]; then
            echo "The changes are too many for a comment. They are in the summary of the balance job." > "$RUNNER_TEMP/diff.md"
          fi
          # All workflows comment as the same bot, so a hidden first line marks the comment of this one.
          export MARK="<!-- gasctl balance $PROJECT -->"
          { printf '%s\n\n' "$MARK"; cat "$RUNNER_TEMP/diff.md"; } > "$RUNNER_TEMP/comment.md"
          ids=$(gh api "repos/$GH_REPO/issues/$NUMBER/comments" --paginate \
            --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id')
          if [ -n "$ids" ]; then
            gh api "repos/$GH_REPO/issues/comments/${ids##*[!0-9]}" --method PATCH --silent --field "body=@$RUNNER_TEMP/comment.md"
          else
            gh api "repos/$GH_REPO/issues/$NUMBER/comments" --method POST --silent --field "body=@$RUNNER_TEMP/comment.md"
          fi
