#!/usr/bin/env bash
# Installs Suspectra by each route, outside the checkout, and runs the main job with it.
# Usage: ./build.sh package && ./build.sh exec tests/install/routes.sh [page] [npm] [crate] [git] [library]
set -euo pipefail
project=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$project"/tests/fixtures/samples/python-pytest-cov/{coverage.json,junit.xml} .
fault=pricing.py:15
# The routes share their compiled dependencies.
export CARGO_TARGET_DIR="$project/target/install"

finds_fault() { "$@" | grep -F "$fault" >/dev/null; }

page() {
  cp "$project/dist/suspectra.html" alone.html
  finds_fault node "$project/tests/install/open.mjs" alone.html coverage.json junit.xml
}

npm() {
  echo '{"type": "module"}' >package.json
  command npm install --silent --no-audit --no-fund "$project"/dist/suspectra-*.tgz
  sed -n '/^```js/,/^```$/{/```/!p;}' "$project/npm/README.md" >readme.js
  finds_fault node readme.js

  cp "$project/tests/install/consumer.ts" .
  "$project/node_modules/.bin/tsc" --noEmit --strict --target esnext --module preserve consumer.ts
  "$project/node_modules/.bin/esbuild" consumer.ts --bundle --outfile=bundle.js --log-level=warning
  cp node_modules/suspectra/suspectra_bg.wasm .
  { printf 'const WASM = "'; base64 <suspectra_bg.wasm | tr -d '\n'; echo '";'; } >wasm.js
  echo '<input type="file" multiple><script src="wasm.js"></script><script src="bundle.js"></script>' >app.html
  finds_fault node "$project/tests/install/open.mjs" app.html coverage.json junit.xml
}

crate() {
  tar xzf "$project"/dist/suspectra-*.crate
  cargo install --quiet --debug --locked --path suspectra-*/ --root from-crate
  finds_fault from-crate/bin/suspectra rank coverage.json junit.xml --top 1
  from-crate/bin/suspectra report coverage.json junit.xml -o live.html
  finds_fault node "$project/tests/install/open.mjs" live.html
}

git() {
  # Cargo would take the packaged crate's build, page and all, for this one.
  cargo clean --quiet --manifest-path "$project/Cargo.toml" --package suspectra
  cargo install --quiet --debug --locked --git "file://$project" --root from-git suspectra
  finds_fault from-git/bin/suspectra rank coverage.json junit.xml --top 1
  from-git/bin/suspectra report coverage.json junit.xml -o plain.html
  [ "$(wc -c <plain.html)" -lt 100000 ]
  finds_fault node "$project/tests/install/open.mjs" "$project/dist/suspectra.html" plain.html
}

library() {
  cargo init --quiet --vcs none --name user user
  cp "$project/examples/rank_files.rs" user/src/main.rs
  cp "$project/Cargo.lock" user/
  cargo add --quiet --manifest-path user/Cargo.toml --path "$project" --no-default-features suspectra
  finds_fault cargo run --quiet --manifest-path user/Cargo.toml -- coverage.json junit.xml
}

[ $# -gt 0 ] || set -- page npm crate git library
for route; do
  "$route"
  echo "install route $route: ok"
done
