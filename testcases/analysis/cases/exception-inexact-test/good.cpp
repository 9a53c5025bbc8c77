// The loop fixes the sum, so a test of it is no evidence that either way is taken.
// run: never
#include <torch/script.h>

#include <vector>

torch::Tensor zeros() {
  int sum = 0;
  for (int i = 0; i < 100; ++i) sum += i * i;
  std::vector<float> values(4);
  if (sum < 10) values.resize(2);
  // unknown: size
  return torch::from_blob(values.data(), {4}).clone();
}
