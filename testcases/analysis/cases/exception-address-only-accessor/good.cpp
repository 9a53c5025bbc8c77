// An accessor that only gives an address never reads the device's memory.
// run: never
#include <torch/script.h>

#include <vector>

void launch(const float* onDevice);

void run() {
  const torch::Tensor grid = torch::ones({4, 4}, torch::kCUDA);
  // proved: device
  auto cells = grid.accessor<float, 2>();
  launch(cells.data());
}
