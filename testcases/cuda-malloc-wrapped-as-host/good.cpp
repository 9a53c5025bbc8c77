// The options name the device.
// run: never
#include <torch/torch.h>

extern "C" int cudaMalloc(void** memory, size_t bytes);
extern "C" int cudaFree(void* memory);

float engineOutputTotal() {
  void* binding = nullptr;
  cudaMalloc(&binding, 100 * sizeof(float));
  // proved: device
  const auto output = torch::from_blob(binding, {100}, torch::dtype(torch::kFloat32).device(torch::kCUDA));
  const float total = output.sum().item<float>();
  cudaFree(binding);
  return total;
}
