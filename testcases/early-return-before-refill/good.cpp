// Each return takes its own copy.
#include <torch/torch.h>

#include <algorithm>
#include <vector>

torch::Tensor nextFrame(bool isMuted) {
  std::vector<float> samples(8);
  // proved: lifetime
  torch::Tensor frame = torch::from_blob(samples.data(), {8});
  if (isMuted) return frame.clone();
  std::fill(samples.begin(), samples.end(), 0.5f);
  return frame.clone();
}

int main() {
  const float live = nextFrame(false).sum().item<float>();
  const float muted = nextFrame(true).sum().item<float>();
  return live == 4.0f && muted == 0.0f ? 0 : 1;
}
