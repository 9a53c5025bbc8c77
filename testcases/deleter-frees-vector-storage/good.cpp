// The deleter deletes the vector, which nothing else owns.
#include <torch/torch.h>

#include <vector>

int main() {
  auto* weights = new std::vector<float>(8, 0.5f);
  const auto release = [weights](void*) { delete weights; };
  // proved: lifetime
  const auto tensor = torch::from_blob(weights->data(), {8}, release, torch::kFloat32);
  return tensor.sum().item<float>() == 4.0f ? 0 : 1;
}
