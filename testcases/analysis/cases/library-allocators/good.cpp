// Vectors whose allocator decides how long their memory lives.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

template <typename T>
struct Arena {
  using value_type = T;
  T* allocate(std::size_t count);
  void deallocate(T*, std::size_t) {}
  bool operator==(const Arena&) const { return true; }
};

using Floats = std::vector<float, Arena<float>>;

torch::Tensor outlivesItsVector() {
  Floats values(6);
  // proved: size
  return torch::from_blob(values.data(), {6});
}

torch::Tensor outlivesGrowth() {
  Floats values(6);
  // proved: size
  const torch::Tensor view = torch::from_blob(values.data(), {6});
  values.resize(600);
  return view.clone();
}

torch::Tensor stillHasItsSize() {
  std::vector<float, Arena<float>> values(6);
  // proved: size, lifetime
  return torch::from_blob(values.data(), {6}).clone();
}
