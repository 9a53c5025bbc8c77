// No input takes both the way to the fault and the way to the use.
// run: never
#include <torch/script.h>

#include <vector>

float afterALoop(int frames) {
  std::vector<float> values(4);
  const torch::Tensor view = torch::from_blob(values.data(), {4});
  for (int frame = 0; frame < frames; ++frame) values = std::vector<float>(8);
  return frames == 0 ? view.sum().item<float>() : 0;
}

float byARemainder(unsigned step) {
  std::vector<float> values(4);
  const torch::Tensor view = torch::from_blob(values.data(), {4});
  for (unsigned turn = 0; turn < step % 3; ++turn) values = std::vector<float>(8);
  return step == 6 ? view.sum().item<float>() : 0;
}

float byTwoTests(bool keeps, int count) {
  std::vector<float> values(4);
  torch::Tensor view = torch::from_blob(values.data(), {4});
  if (keeps && count > 1) view = view.clone();
  values = std::vector<float>(8);
  if (keeps && count > 2) return view.sum().item<float>();
  return 0;
}
