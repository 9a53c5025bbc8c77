name: tensor-tidy
description: >-
  Checks C++ for tensor memory faults. Needs a Debian 12 container, in which it installs LibTorch 1.13 and OpenCV 4.6.
  Other libraries and versions are named in `libraries`.

inputs:
  path:
    description: The folder or file to check.
    default: .
  changed-since:
    description: Report only what changed since this revision. The checkout needs its history (fetch-depth 0).
    default: ''
  libraries:
    description: Where your LibTorch, OpenCV, ONNX Runtime or OpenVINO is installed or unpacked, one folder on each line.
    default: ''
  options:
    description: More options for tensor-tidy, one on each line.
    default: ''

runs:
  using: composite
  steps:
    - shell: bash
      # Inputs reach the script as variables, so that their text is never run.
      env:
        PROJECT: ${{ inputs.path }}
        CHANGED_SINCE: ${{ inputs.changed-since }}
        LIBRARIES: ${{ inputs.libraries }}
        OPTIONS: ${{ inputs.options }}
      run: |
        mapfile -t folders < <(grep . <<<"$LIBRARIES" | tac)
        for folder in "${folders[@]}"; do
          CMAKE_PREFIX_PATH=$(realpath -e -- "$folder"):${CMAKE_PREFIX_PATH-}
          export CMAKE_PREFIX_PATH
        done
        mapfile -t extra < <(grep . <<<"$OPTIONS")
        "$GITHUB_ACTION_PATH/../gate" "$PROJECT" --format=github \
          ${CHANGED_SINCE:+"--changed-since=$CHANGED_SINCE"} "${extra[@]}"
