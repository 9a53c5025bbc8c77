// The view is cloned before it is sent.
// checker: --devices=cpu,cuda
#include <torch/torch.h>

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

torch::Tensor uploadRewards(int64_t steps, const torch::Device& device) {
  std::vector<float> rewards(steps, 1.0f);
  // proved: lifetime
  return torch::from_blob(rewards.data(), {steps}).clone().to(device);
}

int main() {
  std::string name;
  std::ifstream("device.txt") >> name;
  return uploadRewards(12, torch::Device(name)).sum().item<float>() == 12.0f ? 0 : 1;
}
