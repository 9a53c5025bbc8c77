// An accessor follows the strides.
#include <torch/torch.h>

#include <cstdint>

int main() {
  torch::Tensor peaks = torch::zeros({4, 6});
  peaks[1][5] = 1;
  peaks[2][3] = 1;
  const torch::Tensor places = torch::nonzero(peaks);
  // proved: layout
  const auto pairs = places.accessor<int64_t, 2>();
  int64_t columns = 0;
  for (int64_t i = 0; i < places.size(0); ++i) columns += pairs[i][1];
  return columns == 8 ? 0 : 1;
}
