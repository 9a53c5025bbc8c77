// The body shows that it comes back, whatever it is named.
// run: never
#include <torch/script.h>

#include <cstdio>
#include <vector>

static void fatal(const char* text) { std::puts(text); }

torch::Tensor zeros(bool isSmall) {
  std::vector<float> values(isSmall ? 2 : 4);
  if (isSmall) fatal("too small");
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {4}).clone();
}
