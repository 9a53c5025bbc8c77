// A callee's test for an empty shape does not show that any shape is empty.
// run: never
#include <torch/script.h>

#include <vector>

static int64_t countOf(const std::vector<int64_t>& shape) {
  if (shape.empty()) return 0;
  return 4;
}

torch::Tensor zeros(const std::vector<int64_t>& shape) {
  std::vector<float> values(countOf(shape));
  // warning: tensor-unchecked-shape
  // unknown: size
  return torch::from_blob(values.data(), {4}).clone();
}
