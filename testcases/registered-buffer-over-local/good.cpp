// The buffer is a clone.
#include <torch/torch.h>

#include <cstdint>
#include <numeric>
#include <vector>

struct PositionalImpl : torch::nn::Module {
  explicit PositionalImpl(int64_t length) {
    std::vector<float> phases(length);
    std::iota(phases.begin(), phases.end(), 0.0f);
    // proved: lifetime
    table = register_buffer("table", torch::from_blob(phases.data(), {length}).clone());
  }

  torch::Tensor forward(const torch::Tensor& x) const { return x + table; }

  torch::Tensor table;
};
TORCH_MODULE(Positional);

int main() {
  Positional positional(4);
  return positional->forward(torch::zeros({4})).sum().item<float>() == 6.0f ? 0 : 1;
}
