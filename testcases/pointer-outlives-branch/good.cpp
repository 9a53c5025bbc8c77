// The converted tensor replaces the parameter.
#include <torch/torch.h>

float firstScore(torch::Tensor scores) {
  const float* values = nullptr;
  if (scores.scalar_type() == torch::kFloat32) {
    // proved: lifetime
    values = scores.data_ptr<float>();
  } else {
    scores = scores.to(torch::kFloat32);
    // proved: lifetime
    values = scores.data_ptr<float>();
  }
  return *values;
}

int main() { return firstScore(torch::ones({2}, torch::kFloat64)) == 1.0f ? 0 : 1; }
