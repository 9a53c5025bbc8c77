#!/usr/bin/env bash
# Builds the tests of faults and of correct programs as a user would, and runs them.
# Usage: build_and_run.sh TENSORSAN COMPILER TORCH_PREFIX sanitized|plain|optimised OPENCV_HEADERS CORRECT_TESTS
set -euo pipefail
tensorsan=$1 compiler=$2 torch=$3 mode=$4 opencv=$5 correct=$6
[[ $torch == /* ]] || torch=${!torch-}
if [[ -z $torch ]] || ! command -v "$compiler" >/dev/null; then
  echo "skipped: $compiler or $3 is missing"
  exit 77
fi
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

flags=(-std=c++17 -w "-I$root" -isystem "$opencv")
[[ $torch == /usr ]] || flags+=(-std=c++20 -isystem "$torch/include" "-L$torch/lib" "-Wl,-rpath,$torch/lib")
runner=()
if [[ $mode == sanitized ]]; then
  mapfile -t added < <("$tensorsan" --cxxflags | xargs printf '%s\n')
else
  added=(-idirafter "$root/runtime/include")
  runner=("$tensorsan" --)
fi
printf '#include "runtime/tests/%s.cpp"\n' correct faults programs suppressed >"$work/all.cpp"
left_out='*DeathTest.*'
if [[ $mode == optimised ]]; then
  flags+=(-O2 -g)
  # Inlining hides these faults, or the optimiser removes them.
  left_out+=':Dangling.LocalOfAFunction*'
fi
# The added flags come last, where they are hardest to honour.
"$compiler" "${flags[@]}" "$work/all.cpp" -o "$work/all" -lgtest_main -lgtest -ltorch -ltorch_cpu -lc10 -lopencv_core \
  -lopencv_imgproc -Wl,--allow-shlib-undefined "${added[@]}"

[[ $mode == sanitized ]] || "$root/runtime/tests/differential.sh" "$tensorsan" "$work/all" "$correct" '*Suppressed.*'

# The death tests' reports are real, so the status says nothing about the rest.
"${runner[@]}" "$work/all" --gtest_brief=1 --gtest_filter="-$left_out"
"${runner[@]}" "$work/all" --gtest_brief=1 --gtest_filter='*DeathTest.*' | tee "$work/deaths" || true
grep -q PASSED "$work/deaths" && ! grep -q FAILED "$work/deaths"
