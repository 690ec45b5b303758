# Measures in shards, gates the new commits, keeps one small record a night on the branch `history`,
# and publishes the report. In the repository's settings, set the source of Pages to GitHub Actions.
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

concurrency: nightly

permissions:
  contents: read

jobs:
  measure:
    runs-on: ubuntu-latest
    # The same compiler every night, whatever the runner's image has.
    container: debian:12
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
      - run: scripts/setup all
      - run: scripts/nightly --shard "$SHARD" --out part --commit "$GITHUB_SHA"
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: part-${{ matrix.shard }}
          path: part
          retention-days: 7

  judge:
    needs: measure
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    permissions:
      contents: write
    outputs:
      drawn: ${{ steps.pages.outcome == 'success' }}
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
        with:
          # The gate builds an earlier commit.
          fetch-depth: 0
      - run: scripts/setup all
      - uses: actions/download-artifact@v7
        with:
          pattern: part-*
          path: parts
      - name: Fetch the history, or start it
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          git config --global --add safe.directory "$GITHUB_WORKSPACE/store"
          known=$(git ls-remote --heads origin refs/heads/history)
          if [ -n "$known" ]; then
            git fetch origin history
            git worktree add -B history store FETCH_HEAD
          else
            git worktree add --detach store
            git -C store switch --orphan history
          fi
      - run: scripts/nightly --store store --gate --merge parts/part-*
      - name: Keep the record, also of a night that regressed
        if: ${{ !cancelled() && hashFiles('store/report/summary.md') != '' }}
        working-directory: store
        run: |
          cat report/summary.md >>"$GITHUB_STEP_SUMMARY"
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add runs
          git commit --message "Record the night of $GITHUB_SHA"
          git push origin history || { git pull --rebase origin history && git push origin history; }
      - uses: actions/upload-pages-artifact@v5
        id: pages
        if: ${{ !cancelled() && hashFiles('store/report/summary.md') != '' }}
        with:
          path: store/report

  publish:
    needs: judge
    if: ${{ !cancelled() && needs.judge.outputs.drawn == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
