// A slice of whole rows is contiguous.
#include <torch/torch.h>

#include <numeric>

int main() {
  const torch::Tensor stereo = torch::tensor({1.0f, 0.0f, 1.0f, 0.0f, 1.0f, 0.0f});
  const torch::Tensor left = stereo.view({3, 2}).t().contiguous().slice(0, 0, 1);
  // proved: layout
  const float* samples = left.data_ptr<float>();
  return std::accumulate(samples, samples + left.numel(), 0.0f) == 3.0f ? 0 : 1;
}
