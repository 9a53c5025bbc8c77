// The environment hands out copies.
#include <torch/torch.h>

#include <array>
#include <vector>

class Corridor {
 public:
  torch::Tensor step() {
    position_[0] += 1;
    // proved: lifetime
    return torch::from_blob(position_.data(), {2}).clone();
  }

 private:
  std::array<float, 2> position_{};
};

int main() {
  Corridor corridor;
  std::vector<torch::Tensor> rollout;
  for (int time = 0; time < 4; ++time) {
    rollout.push_back(corridor.step());
  }
  return torch::stack(rollout).sum().item<float>() == 10.0f ? 0 : 1;
}
