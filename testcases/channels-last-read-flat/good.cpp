// Channels-last memory, permuted to that order, is contiguous.
#include <torch/torch.h>

#include <cstring>
#include <vector>

int main() {
  const auto planes = torch::arange(24, torch::kFloat32).view({1, 3, 2, 4});
  const torch::Tensor image = planes.contiguous(torch::MemoryFormat::ChannelsLast).permute({0, 2, 3, 1});
  std::vector<float> flat(24);
  // proved: layout
  std::memcpy(flat.data(), image.data_ptr<float>(), image.nbytes());
  return flat[1] == image[0][0][0][1].item<float>() ? 0 : 1;
}
