// An in-place operation keeps the memory.
#include <torch/torch.h>

int main() {
  torch::Tensor gains = torch::ones({8});
  // proved: lifetime
  const float* raw = gains.data_ptr<float>();
  gains *= 3;
  return raw[2] == 3.0f ? 0 : 1;
}
