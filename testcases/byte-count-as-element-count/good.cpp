// The byte count is divided by the element's size.
#include <torch/torch.h>

#include <algorithm>
#include <cstdint>

int main() {
  float taps[16];
  std::fill_n(taps, 16, 0.25f);
  const int64_t length = sizeof(taps) / sizeof(taps[0]);
  // proved: size
  const auto filter = torch::from_blob(taps, {length}, torch::kFloat32);
  return filter.sum().item<float>() == 4.0f ? 0 : 1;
}
