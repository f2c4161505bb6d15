#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
. scripts/toolchain.sh

usage="Usage: ./build.sh [serve | test | package | dev | exec COMMAND...]

  (nothing)  build both pages into dist, and the command line
  serve      the same, serving the page on localhost as soon as it is built (set PORT to choose the port)
  test       run every check
  package    build, then pack the crate and the npm package into dist
  dev        build only the page, quickly and less optimised
  exec       run a command with the project's toolchain on PATH"

target="${CARGO_TARGET_DIR:-target}"

set_up() {
  need_target $wasm_target
  need_wasm_bindgen
}

# The checksums of all that the pages are made from, and of the pages.
page_checksums() {
  find "$1" build.sh package-lock.json www src/hooks examples tests/fixtures dist/hooks dist/*.html \
    -type f -exec cksum {} + 2>/dev/null | sort
}

# build_page PROFILE OUTPUT_FOLDER [WASM_BINDGEN_FLAG...]
build_page() {
  local core="$target/$wasm_target/$2/suspectra.wasm" built="$target/page.cksum"
  need_node
  wasm_cargo rustc --lib --crate-type cdylib --profile "$1"
  # The command line holds the page, so writing the same page again would have it compiled again.
  [ -f "$built" ] && [ "$(page_checksums "$core")" = "$(cat "$built")" ] && return
  wasm-bindgen --target web "${@:3}" --out-dir www/generated "$core"
  npm run --silent build
  page_checksums "$core" >"$built"
}

build_release_page() {
  build_page wasm wasm --remove-name-section --remove-producers-section
}

build_command_line() {
  cargo build --locked --release "$@"
  say "The command line: $(cd "$target" && pwd)/release/suspectra"
}

build() {
  build_release_page
  build_command_line
  say "The page:         $PWD/dist/suspectra.html"
  say "With Python:      $PWD/dist/suspectra-python.html"
}

serve() {
  build_release_page
  node scripts/serve.mjs &
  server=$!
  trap 'kill $server 2>/dev/null' EXIT
  say "The command line is being built meanwhile."
  build_command_line --quiet
  wait $server
}

package() {
  # The page is not in git, and the crate carries it.
  cargo package --locked --allow-dirty --no-verify --quiet
  cp "$target"/package/suspectra-*.crate dist/
  cp www/generated/suspectra{.js,.d.ts,_bg.wasm} LICENSE npm/
  npm pack --silent --pack-destination dist ./npm
}

check() {
  need_system_package chromium chromium
  need_system_package firefox-esr firefox-esr
  need_system_package WebKitWebDriver webkit2gtk-driver
  need_system_package xvfb-run xvfb
  need_system_package xauth xauth
  tests/collectors/setup.sh
  build
  cargo fmt --check
  rustfmt --check --edition 2024 fuzz/targets/*.rs
  cargo clippy --locked --all-targets --all-features -- -D warnings
  wasm_cargo clippy --lib --test core -- -D warnings
  for other_system in x86_64-pc-windows-gnu aarch64-apple-darwin; do
    need_target $other_system
    cargo check --locked --target $other_system
  done
  RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --all-features --quiet
  npm run --silent lint
  ruff=${XDG_CACHE_HOME:-$HOME/.cache}/suspectra/collectors/python/bin/ruff
  "$ruff" format --check --quiet --no-cache benches/bugs src/hooks/python www/classroom/sandbox/python
  "$ruff" check --quiet --no-cache benches/bugs src/hooks/python www/classroom/sandbox/python
  cargo test --locked --all-features
  wasm_cargo test --test core
  npm test
}

case "${1:-}" in
  "") set_up; build ;;
  serve) set_up; serve ;;
  test) set_up; check ;;
  package) set_up; build; package ;;
  dev) set_up; build_page dev debug ;;
  exec) set_up; shift; exec "$@" ;;
  -h | --help | help) echo "$usage" ;;
  *) say "$usage"; exit 2 ;;
esac
