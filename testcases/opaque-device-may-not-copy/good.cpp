// to() is told to copy.
#include <torch/torch.h>

#include <cstdint>
#include <fstream>
#include <numeric>
#include <string>
#include <vector>

torch::Tensor positions(int64_t count, const torch::Device& device) {
  std::vector<int64_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  // proved: lifetime
  const auto view = torch::from_blob(indices.data(), {count}, torch::kInt64);
  return view.to(device, torch::kInt64, /*non_blocking=*/false, /*copy=*/true);
}

int main() {
  std::string name;
  std::ifstream("device.txt") >> name;
  return positions(5, torch::Device(name)).sum().item<int64_t>() == 10 ? 0 : 1;
}
