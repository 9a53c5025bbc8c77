#!/usr/bin/env bash
# Real pre-commit refuses a commit that holds a fault.
# shellcheck source=ci/tests/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

export PRE_COMMIT_HOME=$work/pre-commit PATH=$build/bin:$PATH
publish_tools
enter_sample
cat >.pre-commit-config.yaml <<EOF
repos:
  - repo: '$work/tools.git'
    rev: '$(git --git-dir="$work/tools.git" rev-parse HEAD)'
    hooks:
      - id: tensor-tidy
EOF
passes pre-commit install
git add --all
passes git commit --message="Touch no C++"

plant_fault
fails_with '[tensor-dangling-buffer]' git commit --all --message="Plant a fault"
remove_fault
echo '// Corrected.' >>brightness.cpp
passes git commit --all --message="Correct it"
printed Passed

echo 'inline int area(const cv::Rect& box) { return box.area(); }' >area.h
echo '#include "area.h"' >>brightness.cpp
git add --all
passes git commit --message="Add a header that relies on its includer"
echo '// In pixels.' >>area.h
passes git commit --all --message="Change the header alone"
printed Passed
