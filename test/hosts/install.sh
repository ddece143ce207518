#!/usr/bin/env bash
# Installs Taskkeel as users do, into two subfolders of the given one.
set -euo pipefail
checkout=$(git rev-parse --show-toplevel)
target=$1

install() {
  mkdir "$target/$1"
  npm install --silent --prefix "$target/$1" "${@:2}"
}
(cd "$checkout" && npm pack --silent --pack-destination "$target" >/dev/null)
install "from tarball" --ignore-scripts "$target"/taskkeel-*.tgz
install "from git" "git+file://$checkout" # This one is the last commit, not the working tree.
mkdir "$target/node_modules"
ln -s "$checkout"/node_modules/{ai,langchain} "$target/node_modules"
