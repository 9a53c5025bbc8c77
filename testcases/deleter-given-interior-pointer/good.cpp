// The deleter frees the start of the block.
#include <torch/torch.h>

#include <cstdlib>

int main() {
  auto* block = static_cast<float*>(std::calloc(20, sizeof(float)));
  const auto release = [block](void*) { std::free(block); };
  // proved: lifetime
  const auto body = torch::from_blob(block + 4, {16}, release, torch::kFloat32);
  return body.sum().item<float>() == 0.0f ? 0 : 1;
}
