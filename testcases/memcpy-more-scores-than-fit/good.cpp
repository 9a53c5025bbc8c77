// The vector takes its size from the tensor.
#include <torch/torch.h>

#include <cstring>
#include <vector>

void exportScores(const torch::Tensor& scores, std::vector<float>& out) {
  out.resize(scores.numel());
  // proved: size
  std::memcpy(out.data(), scores.data_ptr<float>(), scores.numel() * sizeof(float));
}

int main() {
  std::vector<float> out(10);
  exportScores(torch::ones({1, 100}), out);
  return out.back() == 1.0f ? 0 : 1;
}
