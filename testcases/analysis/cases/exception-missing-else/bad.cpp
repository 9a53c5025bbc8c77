// The author has written the other way out.
// run: never
#include <torch/script.h>

#include <vector>

torch::Tensor zeros(int channels) {
  std::vector<float> values(1);
  if (channels == 1) {
    values.resize(4);
  } else if (channels == 3) {
    values.resize(12);
  } else {
    values.resize(2);
  }
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {4}).clone();
}
