#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
. scripts/toolchain.sh

usage="Usage: ./build.sh [serve | test | package | dev | exec COMMAND...]

  (nothing)  build both pages into dist, and the command line
  serve      the same, then serve the page on localhost (set PORT to choose the port)
  test       run every check
  package    build, then pack the crate and the npm package into dist
  dev        build only the page, quickly and less optimised
  exec       run a command with the project's toolchain on PATH"

target="${CARGO_TARGET_DIR:-target}"

set_up() {
  need_wasm_target
  need_wasm_bindgen
}

# build_page PROFILE OUTPUT_FOLDER [WASM_BINDGEN_FLAG...]
build_page() {
  need_node
  wasm_cargo rustc --lib --crate-type cdylib --profile "$1"
  wasm-bindgen --target web "${@:3}" --out-dir www/generated "$target/$wasm_target/$2/suspectra.wasm"
  npm run --silent build
}

build() {
  build_page wasm wasm --remove-name-section --remove-producers-section
  cargo build --locked --release
  say "The page:         $PWD/dist/suspectra.html"
  say "With Python:      $PWD/dist/suspectra-python.html"
  say "The command line: $(cd "$target" && pwd)/release/suspectra"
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
  serve) set_up; build; exec node scripts/serve.mjs ;;
  test) set_up; check ;;
  package) set_up; build; package ;;
  dev) set_up; build_page dev debug ;;
  exec) set_up; shift; exec "$@" ;;
  -h | --help | help) echo "$usage" ;;
  *) say "$usage"; exit 2 ;;
esac
