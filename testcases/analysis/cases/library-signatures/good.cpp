// A function that only shares its name with C's allocator.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

void* malloc(int arena, std::size_t bytes);
void free();

torch::Tensor fromAnArena() {
  free();
  return torch::from_blob(static_cast<float*>(malloc(2, 32)), {8}, at::kFloat).clone();
}
