// Pointers that are cast to integers of their size are a table of addresses.
// run: never
#include <torch/script.h>

#include <vector>

torch::Tensor table(int* first, int* second) {
  std::vector<int*> lists{first, second};
  return torch::from_blob(static_cast<void*>(lists.data()), {2}, torch::kInt64).clone();
}
