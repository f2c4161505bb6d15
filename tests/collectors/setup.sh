#!/usr/bin/env bash
# Installs the test runners that the collectors' tests drive, into the per-user cache.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/suspectra/collectors
mkdir -p "$tools/bin"

missing() {
  echo "The collectors' tests need $1. $2" >&2
  exit 1
}

for program in gcc gcov awk; do
  command -v $program >/dev/null || missing $program "On Debian or Ubuntu: sudo apt-get install gcc mawk"
done

# The projects for RSpec, PHPUnit, JUnit and CTest use Debian's packages, and name some by their paths.
command -v dpkg-query >/dev/null || missing "Debian or Ubuntu" "Run them in a container of either."
absent=()
for package in ruby ruby-rspec ruby-simplecov rake bundler phpunit php-pcov composer \
  default-jdk-headless junit5 libjacoco-java maven libsurefire-java \
  libmaven-compiler-plugin-java libmaven-resources-plugin-java g++ make cmake libgtest-dev catch2; do
  [ "$(dpkg-query --show --showformat='${db:Status-Status}' $package 2>/dev/null)" = installed ] ||
    absent+=("$package")
done
if [ ${#absent[@]} -gt 0 ]; then
  [ "$(id -u)" = 0 ] || missing "more packages" "Run: sudo apt-get install ${absent[*]}"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${absent[@]}"
fi

if ! cmp -s "$here/requirements.txt" "$tools/python/requirements.txt"; then
  python3 -m venv --clear "$tools/python" ||
    missing "Python 3 with venv" "On Debian or Ubuntu: sudo apt-get install python3-venv"
  "$tools/python/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
  cp "$here/requirements.txt" "$tools/python/"
fi

"$here/python.sh" "$tools"

if ! cmp -s "$here/package.json" "$tools/node/installed.json"; then
  command -v npm >/dev/null || missing "Node.js 26 or later" "See https://nodejs.org/"
  mkdir -p "$tools/node"
  cp "$here/package.json" "$tools/node/"
  npm install --prefix "$tools/node" --ignore-scripts --no-audit --no-fund --loglevel=error
  cp "$here/package.json" "$tools/node/installed.json"
fi

# Makes a program available as $tools/bin/NAME, from the PATH or else from conda-forge.
provide() {
  local name=$1 package=$2 advice=$3
  if [ -x "$tools/bin/$name" ] || command -v "$name" >/dev/null; then return; fi
  command -v micromamba >/dev/null || missing "$name" "$advice"
  micromamba create --yes --quiet --prefix "$tools/$name" --channel conda-forge "$package"
  ln -sf "$tools/$name/bin/$name" "$tools/bin/$name"
}
provide go go-nocgo "See https://go.dev/doc/install"
provide cargo-nextest cargo-nextest "Run: cargo install --locked cargo-nextest"
provide actionlint actionlint "Run: go install github.com/rhysd/actionlint/cmd/actionlint@latest"

# conda-forge's is too old to find what Cargo 1.100 builds.
CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug --root "$tools" cargo-llvm-cov --version 0.9.4

if [ ! -x "$(rustc --print target-libdir)/../bin/llvm-cov" ] && [ -z "${LLVM_COV:-}" ]; then
  rustup component add llvm-tools ||
    missing "the LLVM tools of your rustc" "Set LLVM_COV and LLVM_PROFDATA to their paths."
fi
