#!/usr/bin/env bash
# Runs a suite against Taskkeel as users install it, with no network but loopback.
# Usage: test/hosts/run.sh <vitest project> [vitest arguments]
# E2E_INSTALLS may name a folder that install.sh has filled already.
set -euo pipefail
cd "$(git rev-parse --show-toplevel)"

if [ -z "${E2E_INSTALLS:-}" ]; then
  E2E_INSTALLS=$(mktemp -d)
  export E2E_INSTALLS
  trap 'rm -rf "$E2E_INSTALLS"' EXIT
  bash test/hosts/install.sh "$E2E_INSTALLS"
fi

if unshare --map-root-user --net true 2>/dev/null; then
  unshare --map-root-user --net sh -c 'ip link set lo up && exec npx vitest run --project "$@"' sh "$@"
else
  echo "No network namespace can be made here, so the host is not cut off from the network." >&2
  npx vitest run --project "$@"
fi
