#!/usr/bin/env bash
# The action's script, run as GitHub runs it.
# shellcheck source=ci/tests/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

yaml "$root/ci/github/action.yml" 'document["runs"]["steps"][0]["run"]' >action.sh
passes shellcheck --shell=bash action.sh
action() { env GITHUB_ACTION_PATH="$root/ci/github" PROJECT=. CHANGED_SINCE= LIBRARIES= OPTIONS= "$@" bash -eo pipefail "$work/action.sh"; }

enter_sample
passes action
plant_fault
fails_with '::error file=brightness.cpp,line=12' action CHANGED_SINCE=HEAD
passes action OPTIONS=$'--checks=-tensor-dangling-buffer\n--devices=cpu\n'

git commit --quiet --all --message="Plant a fault"
echo text >NOTES
passes action CHANGED_SINCE=HEAD
fails_with no-such-revision action CHANGED_SINCE=no-such-revision

fails_with no-such-folder action LIBRARIES=no-such-folder
if [[ -n ${ORT_PREFIX-} ]]; then
  printf '#include <onnxruntime_cxx_api.h>\nOrt::Env environment;\n' >session.cpp
  fails_with '::error file=session.cpp,line=1' action PROJECT=session.cpp
  ln -s "$ORT_PREFIX" "../onnx runtime"
  passes action PROJECT=session.cpp LIBRARIES=$'../onnx runtime\n'
fi
