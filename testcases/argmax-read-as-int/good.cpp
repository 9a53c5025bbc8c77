// The indices are converted first.
#include <torch/torch.h>

int main() {
  const torch::Tensor logits = torch::tensor({{0.1f, 0.9f}, {0.8f, 0.2f}});
  const torch::Tensor classes = logits.argmax(1).to(torch::kInt32);
  // proved: dtype
  const int* first = classes.data_ptr<int>();
  return first[0] == 1 && first[1] == 0 ? 0 : 1;
}
