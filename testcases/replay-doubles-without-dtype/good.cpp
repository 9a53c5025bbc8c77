// The doubles are wrapped as doubles, and the tensor is converted.
#include <torch/torch.h>

#include <vector>

struct Transition {
  std::vector<double> state;
  double reward = 0;
};

float firstStateTotal(std::vector<Transition>& replay, torch::Device device) {
  // proved: dtype
  auto state = torch::from_blob(replay[0].state.data(), {1, 4}, torch::kFloat64).to(device, torch::kFloat32);
  return state.sum().item<float>();
}

int main() {
  std::vector<Transition> replay;
  replay.push_back({{0.5, 1.5, 2.0, 4.0}, 1.0});
  const torch::Device device(torch::cuda::is_available() ? torch::kCUDA : torch::kCPU);
  return firstStateTotal(replay, device) == 8.0f ? 0 : 1;
}
