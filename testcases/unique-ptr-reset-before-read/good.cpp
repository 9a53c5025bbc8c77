// The owner is reset after the last read.
#include <torch/torch.h>

#include <algorithm>
#include <memory>

int main() {
  auto staging = std::make_unique<float[]>(32);
  std::fill_n(staging.get(), 32, 2.0f);
  // proved: lifetime
  const auto rows = torch::from_blob(staging.get(), {4, 8}).transpose(0, 1);
  const float total = rows.sum().item<float>();
  staging.reset();
  return total == 64.0f ? 0 : 1;
}
