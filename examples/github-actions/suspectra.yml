# Copy this to .github/workflows/, and change the two steps marked "Yours".
name: Suspectra

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tool:
    runs-on: ubuntu-latest
    steps:
      # Yours: set the repository variable SUSPECTRA_GIT to the address that you install from.
      - run: cargo install --locked --root "$RUNNER_TEMP/tool" --git "$SUSPECTRA_GIT"
        env:
          SUSPECTRA_GIT: ${{ vars.SUSPECTRA_GIT }}
      - uses: actions/upload-artifact@v4
        with:
          name: tool
          path: ${{ runner.temp }}/tool/bin/suspectra
          retention-days: 1

  collect:
    needs: tool
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: 4
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: tool
          path: ${{ runner.temp }}
      - run: sudo install "$RUNNER_TEMP/suspectra" /usr/local/bin/
      - uses: actions/setup-python@v5
        with:
          python-version: '3.13'
      # Yours: install the project, and name its test command after `--`.
      - run: |
          python -m pip install pytest -e .
          suspectra run --shard "$SHARD/$SHARDS" -o "$RUNNER_TEMP/shard-$SHARD.json" -- pytest
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}.json

  report:
    needs: collect
    # A shard that is missing is then named in the summary.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: tool
          path: ${{ runner.temp }}
      - run: sudo install "$RUNNER_TEMP/suspectra" /usr/local/bin/
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Rank
        run: |
          suspectra report shards --format markdown >> "$GITHUB_STEP_SUMMARY"
          suspectra report shards -o suspectra.sarif
          suspectra report shards -o report.html
      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.html
      - uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: suspectra.sarif
