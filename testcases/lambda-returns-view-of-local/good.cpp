// The view is cloned.
#include <torch/torch.h>

#include <array>

int main() {
  const auto point = [](auto x, auto y) {
    std::array<float, 2> coordinates{static_cast<float>(x), static_cast<float>(y)};
    // proved: lifetime
    return torch::from_blob(coordinates.data(), {1, 2}).clone();
  };
  const torch::Tensor corner = point(3, 4);
  return corner.norm().item<float>() == 5.0f ? 0 : 1;
}
