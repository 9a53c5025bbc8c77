# Copy to .github/workflows/, and replace OWNER with the owner of your copy of tensor-tidy.
name: tensor-tidy
on:
  pull_request:
  # A push checks everything, so old findings would fail any other branch.
  push:
    branches: [main, master]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      # Without git, the checkout has no history. In a container, its owner is another user.
      - run: |
          apt-get update && apt-get install --yes ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: OWNER/tensor-tidy/ci/github@main
        with:
          changed-since: ${{ github.event.pull_request.base.sha }}
          # For LibTorch 2, ONNX Runtime or OpenVINO, unpack or install it in an earlier step, and name its folder:
          # libraries: /opt/libtorch
