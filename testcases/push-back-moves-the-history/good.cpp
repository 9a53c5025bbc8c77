// The view is made after the last push_back.
#include <torch/torch.h>

#include <vector>

int main() {
  std::vector<float> losses{4.0f, 2.0f};
  for (int epoch = 0; epoch < 50; ++epoch) losses.push_back(1.0f);
  // proved: lifetime
  const auto curve = torch::from_blob(losses.data(), {2});
  return curve.mean().item<float>() == 3.0f ? 0 : 1;
}
