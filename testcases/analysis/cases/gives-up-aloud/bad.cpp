// Faults that a jump, a cast, a loop or an unknown size must not hide.
// run: never
#include <torch/script.h>

#include <vector>

int next();

torch::Tensor afterJumpForward(bool skip) {
  std::vector<float> values(4);
  int count = 8;
  if (skip) goto wrap;
  count = 4;
wrap:
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {count}).clone();
}

torch::Tensor narrowed() {
  const int wide = 260;
  std::vector<float> values(static_cast<uint8_t>(wide));
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {wide}).clone();
}

static int spin(int seed) {
  for (int i = 0; i < next(); ++i) {
    for (int j = 0; j < next(); ++j) seed += next() > 0 ? i : j;
  }
  return seed;
}

torch::Tensor afterUnrelatedLoops() {
  spin(spin(spin(1)));
  std::vector<float> values(4);
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {8}).clone();
}

void behindElseIfInALoop(const std::vector<int>& kinds, std::vector<torch::Tensor>& out) {
  for (const int kind : kinds) {
    if (kind == 0) {
      out.push_back(torch::ones({4}));
    } else if (kind == 1) {
      out.push_back(torch::zeros({4}));
    } else if (kind == 2) {
      std::vector<double> values(4);
      // error: tensor-dtype-mismatch
      out.push_back(torch::from_blob(values.data(), {4}).clone());
    }
  }
}

torch::Tensor sizeFromACallWithNoBody() {
  const int count = next();
  std::vector<float> values(count);
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {count, 2}).clone();
}
