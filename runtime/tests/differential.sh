#!/usr/bin/env bash
# Runs some tests of a GoogleTest program plain and under tensorsan, and requires the same bytes and the same status.
# Usage: differential.sh TENSORSAN PROGRAM CORRECT_TESTS [FAULTY_TESTS], both as filters. The faulty ones' reports are
# suppressed.
set -euo pipefail
tensorsan=$1 program=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# transcript FILTER LAUNCHER...
transcript() {
  local status=0
  "${@:2}" "$program" --gtest_print_time=0 --gtest_also_run_disabled_tests "--gtest_filter=$1" 2>&1 || status=$?
  echo "status $status"
}

# compare FILTER SUMMARY: the summary is the one line that tensorsan adds.
compare() {
  transcript "$1" >"$work/plain"
  transcript "$1" "$tensorsan" -- >"$work/watched"
  grep -av '^tensorsan: 0 reports' "$work/watched" | diff -a "$work/plain" -
  grep -aE 'PASSED  \] [1-9]' "$work/plain"
  grep -ax 'status 0' "$work/plain"
  grep -aE "^tensorsan: $2" "$work/watched"
}

compare "$3" '0 reports;'
if (($# > 3)); then
  echo '*:*' >"$work/all"
  TENSORSAN_OPTIONS="suppressions='$work/all'" compare "$4" '0 reports, [0-9]+ suppressed'
fi
