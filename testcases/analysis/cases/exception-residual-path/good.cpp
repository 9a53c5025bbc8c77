// That a loop could run no turns is no evidence that it does.
// run: never
#include <torch/script.h>

#include <vector>

torch::Tensor last(int frames) {
  std::vector<float> values(1);
  for (int frame = 0; frame < frames; ++frame) values.assign(4, 0.F);
  // unknown: size
  return torch::from_blob(values.data(), {4}).clone();
}
