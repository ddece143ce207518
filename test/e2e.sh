#!/usr/bin/env bash
# Runs end-to-end suites on the built package. AGENTS.md says what each needs.
# Usage: test/e2e.sh <group or suite> [vitest arguments]
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:?Name a group (all, cli, storage, agents or package) or one of its suites.} in
  # The longest come first, so that none is left to run alone at the end.
  all) suites="hosts stress web case astrbot commands postgres run claude install windows powershell python disk shell" ;;
  cli) suites="commands run shell powershell" ;;
  storage) suites="disk case stress postgres" ;;
  agents) suites="hosts claude astrbot python" ;;
  package) suites="install web windows" ;;
  *) suites=$1 ;;
esac
shift

run_suite() {
  case $1 in
    disk) unshare --map-root-user --mount npx vitest run --project "$@" ;;
    case) unshare --map-root-user --mount bash test/case/run.sh "${@:2}" ;;
    hosts | claude | install) bash test/hosts/run.sh "$@" ;;
    astrbot | python | windows) bash "test/$1/run.sh" "${@:2}" ;;
    *) npx vitest run --project "$@" ;;
  esac
}

[[ $suites == *" "* ]] || { run_suite "$suites" "$@"; exit; }

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# Runs each suite that the other lane has not taken, and prints its output when it has ended.
lane() {
  for suite in $suites; do
    mkdir "$logs/$suite" 2>/dev/null || continue
    local start=$SECONDS outcome=passed
    run_suite "$suite" "$@" >"$logs/$suite/output" 2>&1 || outcome=failed
    touch "$logs/$suite/$outcome"
    cat "$logs/$suite/output"
    echo "The suite $suite $outcome in $((SECONDS - start)) s." | tee -a "$logs/summary"
  done
}
lane "$@" &
lane "$@" &
wait

# What failed comes last, where a reader of a long log looks first.
status=0
for suite in $suites; do
  [ -e "$logs/$suite/passed" ] && continue
  status=1
  tail -n 60 "$logs/$suite/output"
done
cat "$logs/summary"
exit $status
