// Whatever stops the analysis leaves the sites that it can reach unknown.
// run: never
#include <torch/script.h>

#include <vector>

int next();

torch::Tensor afterJumpBack() {
  std::vector<float> values(4);
  int count = 4;
again:
  // unknown: size
  torch::Tensor copy = torch::from_blob(values.data(), {count}).clone();
  count = next();
  if (count > 0) goto again;
  return copy;
}

torch::Tensor afterMerge(int a, int b, int c, int d) {
  int count = 1;
  if (a > 0) count += 1;
  if (b > 0) count += 2;
  if (c > 0) count += 4;
  if (d > 0) count += 8;
  std::vector<float> values(16);
  // unknown: size
  return torch::from_blob(values.data(), {count}).clone();
}

static int halve(int count) { return count > 4 ? halve(count / 2) : count; }

torch::Tensor afterRecursion() {
  std::vector<float> values(4);
  // unknown: size
  return torch::from_blob(values.data(), {halve(16)}).clone();
}

torch::Tensor dtypeThatIsOnlyNamed(void* data) {
  // unknown: dtype
  return torch::from_blob(data, {4}, torch::kFloat).clone();
}

torch::Tensor afterJumpForward(bool skip) {
  std::vector<float> values(4);
  int count = 2;
  if (skip) goto wrap;
  count = 4;
wrap:
  // proved: all
  return torch::from_blob(values.data(), {count}).clone();
}

torch::Tensor narrowed() {
  std::vector<float> values(4);
  const int wide = 260;
  // proved: all
  return torch::from_blob(values.data(), {static_cast<uint8_t>(wide)}).clone();
}
