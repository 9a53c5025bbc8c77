// The body shows that it asserts nothing.
// run: never
#include <torch/script.h>

#include <vector>

static void check(bool) {}

torch::Tensor zeros(bool isSmall) {
  std::vector<float> values(4);
  if (isSmall) values.resize(2);
  check(values.size() == 4);
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {4}).clone();
}
