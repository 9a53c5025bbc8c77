// size_t is read as int64, which has the same width.
#include <torch/torch.h>

#include <cstdint>
#include <vector>

int main() {
  std::vector<size_t> picks{3, 1, 2, 4};
  // proved: dtype
  const auto indices = torch::from_blob(picks.data(), {4}, torch::kInt64);
  return indices.sum().item<int64_t>() == 10 ? 0 : 1;
}
