#!/usr/bin/env bash
# Runs the suite with the temporary folder on a mount that ignores case. It needs a mount namespace of its own.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$(mktemp -d)
mkdir "$work/stored" "$work/mount"
/usr/bin/python3 test/case/folding_fs.py "$work/stored" "$work/mount" &
server=$!
trap 'umount --lazy "$work/mount"; kill $server 2>/dev/null || true; rm -rf "$work"' EXIT
until mountpoint --quiet "$work/mount"; do
  kill -0 $server
  sleep 0.1
done

CASE_TMPDIR=$work/mount npx vitest run --project case "$@"
