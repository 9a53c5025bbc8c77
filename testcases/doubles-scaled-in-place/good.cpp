// The dtype is named, and the write reaches the vector.
#include <torch/torch.h>

#include <vector>

int main() {
  std::vector<double> gains{1, 2, 3, 4};
  // proved: dtype
  torch::Tensor view = torch::from_blob(gains.data(), {4}, torch::kFloat64);
  view.mul_(2);
  return gains == std::vector<double>{2, 4, 6, 8} ? 0 : 1;
}
