// The copy is made first, and then becomes the leaf.
#include <torch/torch.h>

#include <vector>

torch::Tensor initialWeights() {
  std::vector<float> values(4, 1.0f);
  // proved: lifetime
  return torch::from_blob(values.data(), {4}).clone().requires_grad_();
}

int main() {
  const torch::Tensor weights = initialWeights();
  (weights * 2).sum().backward();
  return weights.is_leaf() && weights.grad().sum().item<float>() == 8.0f ? 0 : 1;
}
