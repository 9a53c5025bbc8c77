// Only the dtype is taken over.
// run: never
#include <torch/torch.h>

torch::Tensor addOffsets() {
  const torch::Tensor grid = torch::zeros({4}, torch::device(torch::kCUDA).dtype(torch::kFloat32));
  float offsets[4] = {0, 1, 2, 3};
  // proved: device
  const auto shift = torch::from_blob(offsets, {4}, grid.options().device(torch::kCPU)).to(grid.device());
  return grid + shift;
}
