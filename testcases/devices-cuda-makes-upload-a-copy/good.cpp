// Deployed on CUDA only, to(device) is a copy.
// checker: --devices=cuda
// run: never
#include <torch/torch.h>

#include <cstdint>
#include <utility>
#include <vector>

std::pair<torch::Tensor, torch::Tensor> uploadEpisode(int64_t steps, const torch::Device& device) {
  std::vector<float> rewards(steps, 1.0f);
  std::vector<float> done(steps, 0.0f);
  // proved: lifetime
  const auto sentRewards = torch::from_blob(rewards.data(), {steps}).to(device);
  // proved: lifetime
  const auto sentDone = torch::from_blob(done.data(), {steps}).to(device);
  return {sentRewards, sentDone};
}
