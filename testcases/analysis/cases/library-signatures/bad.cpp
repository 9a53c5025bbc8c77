// C's allocator, given too few bytes.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

torch::Tensor fromAnArena() {
  return torch::from_blob(static_cast<float*>(malloc(2)), {8}, at::kFloat).clone();  // error: tensor-buffer-overrun
}
