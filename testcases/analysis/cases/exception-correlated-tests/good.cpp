// Two answers about one object may always agree.
// run: never
#include <torch/script.h>

#include <vector>

struct Camera;
bool isSmall(const Camera& camera);
bool isUsable(const Camera& camera);

torch::Tensor frame(const Camera& camera) {
  std::vector<float> values(4);
  if (isSmall(camera)) values.resize(2);
  if (!isUsable(camera)) return {};
  // unknown: size
  return torch::from_blob(values.data(), {4}).clone();
}

struct Rig {
  bool isReady() const;
  torch::Tensor frame() const {
    std::vector<float> values(4);
    if (isSmall(*left)) values.resize(2);
    if (!isReady()) return {};
    // unknown: size
    return torch::from_blob(values.data(), {4}).clone();
  }
  Camera* left;
};
