// A float tensor times a double scalar stays float.
#include <torch/torch.h>

int main() {
  const torch::Tensor boxes = torch::ones({2, 4});
  const torch::Tensor scaled = boxes * 640.0;
  // proved: dtype
  const auto corners = scaled.accessor<float, 2>();
  return corners[1][3] == 640.0f ? 0 : 1;
}
