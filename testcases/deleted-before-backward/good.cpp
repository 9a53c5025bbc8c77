// The array is deleted after backward().
#include <torch/torch.h>

int main() {
  const torch::Tensor weight = torch::ones({4}, torch::requires_grad());
  auto* sample = new float[4]{1, 2, 3, 4};
  // proved: lifetime
  const torch::Tensor loss = (torch::from_blob(sample, {4}) * weight).sum();
  loss.backward();
  delete[] sample;
  return weight.grad().sum().item<float>() == 10.0f ? 0 : 1;
}
