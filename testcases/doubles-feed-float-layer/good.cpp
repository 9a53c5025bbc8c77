// The doubles are wrapped as doubles and converted.
#include <torch/torch.h>

#include <vector>

int main() {
  torch::NoGradGuard noGrad;
  torch::nn::Linear critic(3, 1);
  torch::nn::init::ones_(critic->weight);
  torch::nn::init::zeros_(critic->bias);
  std::vector<double> features{0.25, 0.5, 1.25};
  // proved: dtype
  const auto input = torch::from_blob(features.data(), {1, 3}, torch::kFloat64).to(torch::kFloat32);
  return critic->forward(input).item<float>() == 2.0f ? 0 : 1;
}
