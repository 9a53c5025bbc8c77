# Include this file in .gitlab-ci.yml, and set TENSOR_TIDY_URL to the git URL of tensor-tidy.
tensor-tidy:
  image: debian:12
  # With no rules, a job is left out of merge request pipelines.
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH || $CI_COMMIT_TAG
  variables:
    GIT_DEPTH: 0
  before_script:
    - command -v git || { apt-get update && apt-get install --yes ca-certificates git; }
  script:
    - tools=$(mktemp -d)
    - git clone --quiet --depth=1 "${TENSOR_TIDY_URL:?must be the git URL of tensor-tidy}" "$tools"
    # A branch's own pipeline knows of no merge request, and answers for what it adds to the default branch.
    - |
      base=${CI_MERGE_REQUEST_DIFF_BASE_SHA-}
      if [ -z "$base" ] && [ -n "${CI_COMMIT_BRANCH-}" ] && [ "$CI_COMMIT_BRANCH" != "$CI_DEFAULT_BRANCH" ]; then
        git fetch --quiet origin "refs/heads/$CI_DEFAULT_BRANCH"
        base=FETCH_HEAD
      fi
    - >-
      "$tools/ci/gate" . --format=gitlab ${base:+"--changed-since=$base"}
      > gl-code-quality-report.json
  artifacts:
    when: always
    reports:
      codequality: gl-code-quality-report.json
