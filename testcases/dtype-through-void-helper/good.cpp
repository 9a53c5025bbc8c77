// The caller names it.
#include <torch/torch.h>

#include <cstdint>

torch::Tensor copyIn(void* data, at::IntArrayRef shape, torch::Dtype dtype = torch::kFloat32) {
  // proved: dtype
  return torch::from_blob(data, shape, dtype).clone();
}

int main() {
  float features[4] = {1, 1, 1, 1};
  int64_t labels[2] = {1, 2};
  const torch::Tensor x = copyIn(features, {2, 2});
  const torch::Tensor y = copyIn(labels, {2}, torch::kInt64);
  return x.sum().item<int>() + y.sum().item<int>() == 7 ? 0 : 1;
}
