// However often the loop runs, the buffer is too small.
// run: never
#include <torch/script.h>

#include <vector>

torch::Tensor last(int frames) {
  std::vector<float> values(1);
  for (int frame = 0; frame < frames; ++frame) values.assign(2, 0.F);
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {4}).clone();
}
