// The array hands out a float pointer.
// run: never
#include <torch/torch.h>

#include <cstdint>

struct ForeignArray {
  float* data() const;
  int64_t length() const;
};

torch::Tensor copyOf(const ForeignArray& array) {
  const auto options = torch::TensorOptions().device(torch::kCPU).requires_grad(false);
  // proved: dtype
  return torch::from_blob(array.data(), {array.length()}, options).clone();
}
