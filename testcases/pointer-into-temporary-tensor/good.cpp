// The tensor is kept for as long as the pointer.
#include <torch/torch.h>

int main() {
  const torch::Tensor logits = torch::zeros({4});
  const torch::Tensor softened = logits.softmax(0);
  // proved: lifetime
  const float* chances = softened.data_ptr<float>();
  const float first = chances[0];
  return first == 0.25f ? 0 : 1;
}
