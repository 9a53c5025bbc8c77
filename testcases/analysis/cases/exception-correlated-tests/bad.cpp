// Two arguments vary apart, and so do two members.
// run: never
#include <torch/script.h>

#include <vector>

struct Camera;
bool isSmall(const Camera& camera);
bool isUsable(const Camera& camera);

torch::Tensor frame(bool small, bool usable) {
  std::vector<float> values(4);
  if (small) values.resize(2);
  if (!usable) return {};
  // error: tensor-buffer-overrun
  return torch::from_blob(values.data(), {4}).clone();
}

struct Rig {
  torch::Tensor frame() const {
    std::vector<float> values(4);
    if (isSmall(*left)) values.resize(2);
    if (!mask.any().item<bool>()) return {};
    // error: tensor-buffer-overrun
    return torch::from_blob(values.data(), {4}).clone();
  }
  Camera* left;
  torch::Tensor mask;
};
