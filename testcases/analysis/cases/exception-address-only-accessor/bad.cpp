// This one reads it.
// run: never
#include <torch/script.h>

#include <vector>

void launch(const float* onDevice);

void run() {
  const torch::Tensor grid = torch::ones({4, 4}, torch::kCUDA);
  auto cells = grid.accessor<float, 2>();  // error: tensor-device-mismatch
  const float first = cells[0][0];
  launch(&first);
}
