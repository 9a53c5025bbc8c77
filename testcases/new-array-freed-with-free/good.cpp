// The deleter uses delete[].
#include <torch/torch.h>

#include <cstdint>

int main() {
  auto* counts = new int32_t[6]{1, 1, 1, 1, 1, 1};
  const auto release = [](void* memory) { delete[] static_cast<int32_t*>(memory); };
  // proved: lifetime
  const auto histogram = torch::from_blob(counts, {6}, release, torch::kInt32);
  return histogram.sum().item<int>() == 6 ? 0 : 1;
}
