// The options name the real type.
#include <torch/torch.h>

#include <algorithm>
#include <memory>

int main() {
  const auto prices = std::make_unique<double[]>(8);
  std::fill_n(prices.get(), 8, 2.5);
  const auto options = at::TensorOptions().dtype(at::kDouble);
  // proved: dtype
  const at::Tensor series = at::for_blob(prices.get(), {8}).options(options).make_tensor();
  return series.sum().item<double>() == 20.0 ? 0 : 1;
}
