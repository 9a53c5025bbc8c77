// Out-of-place arithmetic makes a copy.
#include <torch/torch.h>

#include <vector>

torch::Tensor unitRamp() {
  std::vector<float> steps{0, 85, 170, 255};
  // proved: lifetime
  return torch::from_blob(steps.data(), {4}).div(255);
}

int main() { return unitRamp().max().item<float>() == 1.0f ? 0 : 1; }
