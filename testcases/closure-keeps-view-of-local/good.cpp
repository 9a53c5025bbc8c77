// It captures a clone.
#include <torch/torch.h>

#include <functional>
#include <vector>

std::function<torch::Tensor(torch::Tensor)> makeScaler(float factor) {
  std::vector<float> factors(3, factor);
  // proved: lifetime
  const auto scale = torch::from_blob(factors.data(), {3}).clone();
  return [scale](const torch::Tensor& x) { return x * scale; };
}

int main() { return makeScaler(2)(torch::ones({3})).sum().item<float>() == 6.0f ? 0 : 1; }
