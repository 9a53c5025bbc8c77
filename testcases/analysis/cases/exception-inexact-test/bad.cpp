// A test of an argument is.
// run: never
#include <torch/script.h>

#include <vector>

torch::Tensor zeros(int sum) {
  std::vector<float> values(4);
  if (sum < 10) values.resize(2);
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {4}).clone();
}
