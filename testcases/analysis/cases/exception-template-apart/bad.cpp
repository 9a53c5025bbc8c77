// A caller passes them.
// run: never
#include <torch/script.h>

#include <vector>

template <typename T>
torch::Tensor ones(bool isHalf) {
  torch::Tensor result = torch::ones({4}, isHalf ? torch::kHalf : torch::kFloat);
  // error: tensor-dtype-mismatch
  result.data_ptr<T>()[0] = 1;
  return result;
}

torch::Tensor floats() { return ones<float>(true); }
