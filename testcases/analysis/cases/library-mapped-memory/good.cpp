// Pinned and managed memory, used on both sides.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

int cudaMalloc(void** block, std::size_t bytes);
int cudaMallocManaged(void** block, std::size_t bytes, unsigned flags = 1);
int cudaHostRegister(void* block, std::size_t bytes, unsigned flags);

float readBack() {
  float* shared = nullptr;
  cudaMallocManaged(reinterpret_cast<void**>(&shared), 32);
  const torch::Tensor onGpu = torch::from_blob(shared, {8}, torch::kCUDA);
  return onGpu.data_ptr<float>()[0];
}

torch::Tensor registered() {
  std::vector<float> values(8);
  cudaHostRegister(values.data(), 32, 2);
  return torch::from_blob(values.data(), {8}, torch::kCUDA).clone();
}

torch::Tensor allocatedPinned() {
  const torch::Tensor staging = torch::zeros({8}, torch::TensorOptions().pinned_memory(true));
  return torch::from_blob(staging.data_ptr<float>(), {8}, torch::kCUDA).clone();
}

torch::Tensor pinnedLater() {
  const torch::Tensor staging = torch::zeros({8}).pin_memory();
  return torch::from_blob(staging.data_ptr<float>(), {8}, torch::kCUDA).clone();
}
