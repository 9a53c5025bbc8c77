// Indexing the first rows makes a contiguous one.
#include <torch/torch.h>

#include <algorithm>
#include <vector>

int main() {
  using torch::indexing::Slice;
  const torch::Tensor detections = torch::arange(24, torch::kFloat32).view({4, 6});
  const torch::Tensor part = detections.index({Slice(0, 2), Slice()});
  std::vector<float> flat(part.numel());
  // proved: layout
  std::copy_n(part.data_ptr<float>(), part.numel(), flat.begin());
  return flat.back() == part[-1][-1].item<float>() ? 0 : 1;
}
