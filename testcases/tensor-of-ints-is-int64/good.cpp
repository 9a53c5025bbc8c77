// at::tensor keeps the type.
#include <torch/torch.h>

#include <vector>

int main() {
  const std::vector<int> lengths{3, 5, 7};
  const torch::Tensor packed = at::tensor(lengths);
  // proved: dtype
  const int* raw = reinterpret_cast<const int*>(packed.data_ptr());
  return raw[1] == 5 ? 0 : 1;
}
