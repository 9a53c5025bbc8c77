// contiguous() lays the values out in the new order.
#include <torch/torch.h>

#include <cstring>
#include <vector>

int main() {
  const torch::Tensor predictions = torch::arange(12, torch::kFloat32).reshape({3, 4});
  const torch::Tensor boxes = predictions.transpose(0, 1).contiguous();
  std::vector<float> flat(12);
  // proved: layout
  std::memcpy(flat.data(), boxes.data_ptr<float>(), 12 * sizeof(float));
  return flat[1] == 4.0f ? 0 : 1;
}
