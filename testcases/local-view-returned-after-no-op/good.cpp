// Over bytes, the same to() makes a copy.
#include <torch/torch.h>

#include <cstdint>
#include <vector>

torch::Tensor oneHot(int label) {
  std::vector<uint8_t> cells(10, 0);
  cells[label] = 1;
  // proved: lifetime
  const auto row = torch::from_blob(cells.data(), {10}, torch::kUInt8);
  return row.to(torch::kFloat32).contiguous();
}

int main() { return oneHot(1).sum().item<float>() == 1.0f ? 0 : 1; }
