#!/usr/bin/env bash
# The job's script, run as GitLab runs it.
# shellcheck source=ci/tests/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

job=$root/ci/gitlab/tensor-tidy.yml
yaml "$job" '"\n".join(document["tensor-tidy"]["before_script"] + document["tensor-tidy"]["script"])' >job.sh
report=$(yaml "$job" 'document["tensor-tidy"]["artifacts"]["reports"]["codequality"]')
publish_tools
export TENSOR_TIDY_URL=file://$work/tools.git TMPDIR=$work

enter_sample
passes bash -eo pipefail "$work/job.sh"
[[ $(yaml "$report" 'len(document)') == 0 ]] || fail "the report on a correct program is not empty"

plant_fault
fails_with '1 error' env CI_MERGE_REQUEST_DIFF_BASE_SHA="$(git rev-parse HEAD)" bash -eo pipefail "$work/job.sh"
[[ $(yaml "$report" 'document[0]["check_name"]') == tensor-dangling-buffer ]] || fail "the report lacks the fault"

passes yaml "$job" 'document["tensor-tidy"]["rules"]'
printed merge_request_event

# In a branch's own pipeline, only the default branch answers for the old fault.
git commit --quiet --all --message="Plant a fault"
git clone --quiet . "$work/clone"
cd "$work/clone"
export CI_DEFAULT_BRANCH=main
fails_with '1 error' env CI_COMMIT_BRANCH=main bash -eo pipefail "$work/job.sh"
passes env CI_COMMIT_BRANCH=topic bash -eo pipefail "$work/job.sh"
cp brightness.cpp copy.cpp
fails_with '1 error' env CI_COMMIT_BRANCH=topic bash -eo pipefail "$work/job.sh"
