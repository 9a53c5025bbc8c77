// Views whose schemas do not say so outlive their memory.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

namespace F = torch::nn::functional;

torch::Tensor evaluated() {
  std::vector<float> values(6);
  const torch::Tensor input = torch::from_blob(values.data(), {6});
  return F::dropout(input, F::DropoutFuncOptions().training(false));  // error: tensor-dangling-buffer
}

torch::Tensor secondOfAGrid() {
  std::vector<float> values(6);
  const torch::Tensor across = torch::from_blob(values.data(), {6});
  return torch::meshgrid({torch::ones({2}), across}, "ij")[1];  // error: tensor-dangling-buffer
}

torch::Tensor conjugated() {
  std::vector<float> values(6);
  return torch::from_blob(values.data(), {6}).conj();  // error: tensor-dangling-buffer
}

torch::Tensor withoutADeleter() {
  std::vector<float> values(6);
  return at::from_blob(values.data(), {6}, nullptr, at::kFloat);  // error: tensor-dangling-buffer
}
