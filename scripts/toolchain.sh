# Sourced from the project's root. Puts Rust with the wasm target, wasm-bindgen and the npm packages
# in reach, installing what is missing. Slow installs go to a per-user cache, outside the checkout.

cache="${XDG_CACHE_HOME:-$HOME/.cache}/suspectra"
wasm_target=wasm32-unknown-unknown
conda_rust=1.96.0

say() { printf '%s\n' "$*" >&2; }
fail() { say "error: $*"; exit 1; }
has() { command -v "$1" >/dev/null; }

has_wasm_target() {
  has cargo && [ -d "$(rustc --print target-libdir --target $wasm_target 2>/dev/null)" ]
}

install_conda_rust() {
  [ -d "$cache/rust/lib/rustlib/$wasm_target" ] && return
  say "Installing Rust $conda_rust with the wasm target from conda-forge into $cache/rust"
  micromamba create --yes --quiet --prefix "$cache/rust" --channel conda-forge \
    "rust=$conda_rust" "rust-std-$wasm_target=$conda_rust"
}

add_target_with_rustup() {
  has rustup || return 1
  say "Adding the wasm target with rustup"
  # Perl's alarm is a time limit that macOS has too.
  perl -e 'alarm 90; exec @ARGV' rustup target add $wasm_target
}

need_rust() {
  has_wasm_target && return
  if [ ! -d "$cache/rust/lib/rustlib/$wasm_target" ]; then
    add_target_with_rustup && return
    has micromamba || fail "Rust 1.95 or newer with the wasm target is missing.
Install Rust from https://rustup.rs, then run: rustup target add $wasm_target"
    install_conda_rust
  fi
  export PATH="$cache/rust/bin:$PATH"
}

need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  export PATH="$cache/wasm-bindgen-$version/bin:$PATH"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  say "Installing wasm-bindgen $version into $cache (once; this takes a few minutes)"
  cargo install --quiet --locked wasm-bindgen-cli --version "$version" --root "$cache/wasm-bindgen-$version"
}

need_node() {
  has npm && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' ||
    fail "Node.js 20 or newer is missing. Install it from https://nodejs.org"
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
