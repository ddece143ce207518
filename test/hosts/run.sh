#!/usr/bin/env bash
# Runs one host's suite against Taskkeel as users install it, with no network but loopback.
# Usage: test/hosts/run.sh <vitest project> [vitest arguments]
set -euo pipefail
checkout=$(git rev-parse --show-toplevel)
cd "$checkout"

[ -d test/hosts/node_modules ] || npm ci --ignore-scripts --prefix test/hosts

E2E_INSTALLS=$(mktemp -d)
export E2E_INSTALLS
trap 'rm -rf "$E2E_INSTALLS"' EXIT

install() {
  mkdir "$E2E_INSTALLS/$1"
  npm install --silent --prefix "$E2E_INSTALLS/$1" "${@:2}"
}
npm pack --silent --pack-destination "$E2E_INSTALLS" >/dev/null
install "from tarball" --ignore-scripts "$E2E_INSTALLS"/taskkeel-*.tgz
install "from git" "git+file://$checkout" # This one is the last commit, not the working tree.

if unshare --map-root-user --net true 2>/dev/null; then
  unshare --map-root-user --net sh -c 'ip link set lo up && exec npx vitest run --project "$@"' sh "$@"
else
  echo "No network namespace can be made here, so the host is not cut off from the network." >&2
  npx vitest run --project "$@"
fi
