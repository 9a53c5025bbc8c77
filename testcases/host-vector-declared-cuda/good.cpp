// The memory is wrapped on the CPU, and the tensor is sent.
// run: never
#include <torch/torch.h>

#include <vector>

torch::Tensor anchorsOnGpu() {
  std::vector<float> anchors{10, 13, 16, 30, 33, 23};
  // proved: device
  return torch::from_blob(anchors.data(), {3, 2}, torch::kCPU).to(torch::kCUDA);
}
