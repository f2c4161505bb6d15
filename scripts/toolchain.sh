# Sourced from the project's root. Puts Rust with the wasm target, wasm-bindgen and the npm packages
# in reach, installing what is missing. Slow installs go to a per-user cache, outside the checkout.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/suspectra"
wasm_target=wasm32-unknown-unknown

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*"; exit 1; }
has() { command -v "$1" >/dev/null; }

need_target() {
  has cargo || fail "Rust 1.100 or newer is missing. Install it from https://rustup.rs"
  [ -d "$(rustc --print target-libdir --target "$1")" ] && return
  has rustup || fail "Rust's standard library for $1 is missing. Install it as you installed Rust."
  say "Adding the target $1 with rustup"
  rustup target add "$1"
}

# wasm_cargo SUBCOMMAND ARGUMENT...
wasm_cargo() {
  cargo "$1" --locked --no-default-features --target $wasm_target "${@:2}"
}

need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  export PATH="$cache/wasm-bindgen-$version/bin:$PATH"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  say "Installing wasm-bindgen $version into $cache (once; this takes a minute or two)"
  # Optimising it would take longer than all its runs together.
  CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug wasm-bindgen-cli --version "$version" --root "$cache/wasm-bindgen-$version"
}

need_node() {
  has npm && node -e 'process.exit(parseInt(process.versions.node) < 26 ? 1 : 0)' ||
    fail "Node.js 26 or newer is missing. Install it from https://nodejs.org"
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

# need_system_package COMMAND DEBIAN_PACKAGE
need_system_package() {
  has "$1" && return
  if [ "$(id -u)" = 0 ] && has apt-get; then
    say "Installing $2"
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$2"
  else
    fail "The tests need $1 on PATH. On Debian: sudo apt-get install $2"
  fi
}
