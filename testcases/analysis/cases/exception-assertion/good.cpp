// A function with no body that is given only a condition may be an assertion.
// run: never
#include <torch/script.h>

#include <vector>

void note(bool holds);

torch::Tensor zeros(bool isSmall) {
  std::vector<float> values(4);
  if (isSmall) values.resize(2);
  note(values.size() == 4);
  // unknown: size
  return torch::from_blob(values.data(), {4}).clone();
}
