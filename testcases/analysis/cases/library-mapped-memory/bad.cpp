// Memory of one side that is used on the other.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

int cudaMalloc(void** block, std::size_t bytes);
int cudaMallocManaged(void** block, std::size_t bytes, unsigned flags = 1);
int cudaHostRegister(void* block, std::size_t bytes, unsigned flags);

float readBack() {
  float* shared = nullptr;
  cudaMalloc(reinterpret_cast<void**>(&shared), 32);
  const torch::Tensor onGpu = torch::from_blob(shared, {8}, torch::kCUDA);
  return onGpu.data_ptr<float>()[0];  // error: tensor-device-mismatch
}

torch::Tensor registered() {
  std::vector<float> values(8);
  return torch::from_blob(values.data(), {8}, torch::kCUDA).clone();  // error: tensor-device-mismatch
}

torch::Tensor allocatedPinned() {
  const torch::Tensor staging = torch::zeros({8}, torch::TensorOptions().pinned_memory(false));
  return torch::from_blob(staging.data_ptr<float>(), {8}, torch::kCUDA).clone();  // error: tensor-device-mismatch
}

torch::Tensor pinnedLater() {
  const torch::Tensor staging = torch::zeros({8});
  return torch::from_blob(staging.data_ptr<float>(), {8}, torch::kCUDA).clone();  // error: tensor-device-mismatch
}
