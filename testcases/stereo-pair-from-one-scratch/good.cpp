// Each side has its own buffer.
#include <torch/script.h>
#include <torch/torch.h>

#include <algorithm>
#include <vector>

int main() {
  std::vector<float> scratch(16);
  std::vector<float> second(16);
  std::vector<torch::jit::IValue> inputs;
  std::fill(scratch.begin(), scratch.end(), 5.0f);
  // proved: lifetime
  inputs.push_back(torch::from_blob(scratch.data(), {4, 4}));
  std::fill(second.begin(), second.end(), 2.0f);
  // proved: lifetime
  inputs.push_back(torch::from_blob(second.data(), {4, 4}));
  torch::jit::Module matcher("matcher");
  matcher.define("def forward(self, left, right):\n  return (left - right).mean()\n");
  return matcher.forward(inputs).toTensor().item<float>() == 3.0f ? 0 : 1;
}
