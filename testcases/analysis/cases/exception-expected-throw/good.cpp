// A handler that does not report the exception expects it.
// run: never
#include <torch/script.h>

#include <vector>

bool refusesOtherDtypes() {
  const torch::Tensor labels = torch::zeros({4}, torch::kLong);
  try {
    labels.data_ptr<float>();
  } catch (const c10::Error&) {
    return true;
  }
  return false;
}
