// The count is multiplied by the element's size.
#include <torch/torch.h>

#include <cstdint>
#include <cstdlib>

torch::Tensor zeroGrid(int64_t rows, int64_t cols) {
  void* cells = std::malloc(rows * cols * sizeof(float));
  // proved: size
  auto grid = torch::from_blob(cells, {rows, cols}, std::free, torch::kFloat32);
  return grid.zero_();
}

int main() { return zeroGrid(6, 10).sum().item<float>() == 0.0f ? 0 : 1; }
