// Nothing catches the exception.
// run: never
#include <torch/script.h>

#include <vector>

bool refusesOtherDtypes() {
  const torch::Tensor labels = torch::zeros({4}, torch::kLong);
  // error: tensor-dtype-mismatch
  labels.data_ptr<float>();
  return false;
}
