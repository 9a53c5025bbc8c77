// It is read as an integer.
#include <torch/script.h>
#include <torch/torch.h>

#include <cstdint>
#include <vector>

int main() {
  std::vector<c10::IValue> arguments;
  arguments.emplace_back(torch::ones({3}));
  arguments.emplace_back(int64_t{4});
  // proved: kind
  const double scale = static_cast<double>(arguments[1].toInt());
  // proved: kind
  return (arguments[0].toTensor() * scale).sum().item<float>() == 12.0f ? 0 : 1;
}
