#!/usr/bin/env bash
# Provides FOLDER/bin/python3.12 and python3.14, as each is traced in a way of its own. They need no packages.
set -euo pipefail

tools=$1
for version in 3.12 3.14; do
  name=python$version
  [ -x "$tools/bin/$name" ] && continue
  # A version manager's shim is on the PATH even if it has no such version.
  if ! program=$("$name" -c 'import sys; print(sys.executable)' 2>/dev/null); then
    if ! command -v micromamba >/dev/null; then
      echo "The collectors' tests need $name. See https://www.python.org/downloads/" >&2
      exit 1
    fi
    micromamba create --yes --quiet --prefix "$tools/$name" --channel conda-forge "python=$version"
    program=$tools/$name/bin/$name
  fi
  ln -sf "$program" "$tools/bin/$name"
done
