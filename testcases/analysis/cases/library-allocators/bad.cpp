// Vectors whose memory is freed with them.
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

using Floats = std::vector<float>;

torch::Tensor outlivesItsVector() {
  Floats values(6);
  return torch::from_blob(values.data(), {6});  // error: tensor-dangling-buffer
}

torch::Tensor outlivesGrowth() {
  Floats values(6);
  const torch::Tensor view = torch::from_blob(values.data(), {6});
  values.resize(600);
  return view.clone();  // error: tensor-dangling-buffer
}

torch::Tensor stillHasItsSize() {
  std::vector<float, Arena<float>> values(6);
  return torch::from_blob(values.data(), {7}).clone();  // error: tensor-buffer-overrun
}
