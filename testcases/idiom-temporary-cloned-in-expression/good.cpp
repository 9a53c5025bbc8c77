// The temporary is cloned within its own expression.
#include <torch/torch.h>

#include <vector>

std::vector<float> readSensors() { return {1, 2, 3}; }

int main() {
  // proved: lifetime
  const auto readings = torch::from_blob(readSensors().data(), {3}).clone();
  return readings.sum().item<float>() == 6.0f ? 0 : 1;
}
