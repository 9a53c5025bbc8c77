// A chain with no `else` lists all the values that its author expects.
// run: never
#include <torch/script.h>

#include <vector>

torch::Tensor zeros(int channels) {
  std::vector<float> values(1);
  if (channels == 1) {
    values.resize(4);
  } else if (channels == 3) {
    values.resize(12);
  }
  // warning: tensor-unchecked-shape
  // unknown: size
  return torch::from_blob(values.data(), {4}).clone();
}
