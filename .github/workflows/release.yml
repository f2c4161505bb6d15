name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  pages:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: rustup update stable
      - run: ./build.sh package
      - uses: actions/upload-artifact@v4
        with:
          name: pages
          path: |
            dist/*.html
            dist/*.crate
            dist/*.tgz

  command-line:
    needs: pages
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, name: linux-x86_64, file: suspectra }
          - { os: macos-latest, name: macos-arm64, file: suspectra }
          - { os: windows-latest, name: windows-x86_64, file: suspectra.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      # The command line holds the page, for its reports.
      - uses: actions/download-artifact@v4
        with:
          name: pages
          path: dist
      - run: rustup update --no-self-update stable
      - run: cargo build --locked --release
      # An archive keeps the permission to execute.
      - run: tar -czf suspectra-${{ matrix.name }}.tar.gz LICENSE -C target/release ${{ matrix.file }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: suspectra-${{ matrix.name }}.tar.gz

  publish:
    needs: command-line
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --repo "$GITHUB_REPOSITORY" --verify-tag --notes "CHANGELOG.md lists what is new."
        env:
          GH_TOKEN: ${{ github.token }}
