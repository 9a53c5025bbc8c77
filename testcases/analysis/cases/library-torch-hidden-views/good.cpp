// The same operators on copies, or in training.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

namespace F = torch::nn::functional;

torch::Tensor evaluated() {
  std::vector<float> values(6);
  const torch::Tensor input = torch::from_blob(values.data(), {6});
  return F::dropout(input, F::DropoutFuncOptions().training(true));
}

torch::Tensor secondOfAGrid() {
  std::vector<float> values(6);
  // proved: lifetime
  const torch::Tensor across = torch::from_blob(values.data(), {6});
  return torch::meshgrid({torch::ones({2}), across}, "ij")[0];
}

torch::Tensor conjugated() {
  std::vector<float> values(6);
  // proved: lifetime
  return torch::from_blob(values.data(), {6}).conj().clone();
}

torch::Tensor withoutADeleter() {
  std::vector<float> values(6);
  // proved: lifetime
  return at::from_blob(values.data(), {6}, nullptr, at::kFloat).clone();
}
