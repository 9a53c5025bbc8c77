// The helper copies: cat does, even of one tensor.
#include <torch/torch.h>

#include <vector>

torch::Tensor asBatch(const torch::Tensor& sample) { return torch::cat({sample.unsqueeze(0)}); }

torch::Tensor defaultCommand() {
  std::vector<float> command{0.5f, 0.25f};
  // proved: lifetime
  return asBatch(torch::from_blob(command.data(), {2}));
}

int main() { return defaultCommand().sum().item<float>() == 0.75f ? 0 : 1; }
