// The deleter uses delete[].
#include <torch/torch.h>

#include <cstdint>
#include <numeric>

template <typename T>
struct Release {
  void operator()(void* memory) const { delete[] static_cast<T*>(memory); }
};

torch::Tensor identityOrder(int64_t count) {
  auto* order = new int64_t[count];
  std::iota(order, order + count, 0);
  // proved: lifetime
  return torch::from_blob(order, {count}, Release<int64_t>(), torch::kInt64);
}

int main() { return identityOrder(4).sum().item<int64_t>() == 6 ? 0 : 1; }
