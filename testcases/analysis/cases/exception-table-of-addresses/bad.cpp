// They are no doubles.
// run: never
#include <torch/script.h>

#include <vector>

torch::Tensor table(int* first, int* second) {
  std::vector<int*> lists{first, second};
  // error: tensor-dtype-mismatch
  return torch::from_blob(static_cast<void*>(lists.data()), {2}, torch::kDouble).clone();
}
