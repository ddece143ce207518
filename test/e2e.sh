#!/usr/bin/env bash
# Runs end-to-end suites on the built package. AGENTS.md says what each needs.
# Usage: test/e2e.sh <group or suite> [vitest arguments]
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:?Name a group (cli, storage, agents or package) or one of its suites.} in
  cli) suites="commands run shell powershell" ;;
  storage) suites="disk case stress postgres" ;;
  agents) suites="hosts claude astrbot python" ;;
  package) suites="install web windows" ;;
  *) suites=$1 ;;
esac

failed=
for suite in $suites; do
  case $suite in
    disk) runner=(unshare --map-root-user --mount npx vitest run --project disk) ;;
    case) runner=(unshare --map-root-user --mount bash test/case/run.sh) ;;
    hosts | claude | install) runner=(bash test/hosts/run.sh "$suite") ;;
    astrbot | python | windows) runner=(bash "test/$suite/run.sh") ;;
    *) runner=(npx vitest run --project "$suite") ;;
  esac
  start=$SECONDS
  "${runner[@]}" "${@:2}" || failed+=" $suite"
  echo "The suite $suite took $((SECONDS - start)) s."
done
[ -z "$failed" ] || { echo "These suites failed:$failed" >&2 && exit 1; }
