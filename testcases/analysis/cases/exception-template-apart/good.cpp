// A template is judged by its callers, and not by arguments that none of them passes.
// run: never
#include <torch/script.h>

#include <vector>

template <typename T>
torch::Tensor ones(bool isHalf) {
  torch::Tensor result = torch::ones({4}, isHalf ? torch::kHalf : torch::kFloat);
  result.data_ptr<T>()[0] = 1;
  return result;
}

torch::Tensor floats() { return ones<float>(false); }
