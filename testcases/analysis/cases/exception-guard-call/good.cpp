// A branch that only calls a function with no body may never come back, whatever that is named.
// run: never
#include <torch/script.h>

#include <cstdio>
#include <vector>

void tell(const char* text);

torch::Tensor zeros(bool isSmall) {
  std::vector<float> values(isSmall ? 2 : 4);
  if (isSmall) tell("too small");
  // unknown: size
  return torch::from_blob(values.data(), {4}).clone();
}
